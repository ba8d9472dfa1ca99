// The little that the C interface of libvips needs to be used safely from here.
#pragma once

#define VIPS_DISABLE_COMPAT  // or libvips 8.16 defines Rect as a macro
#include <vips/vips.h>

#include <memory>
#include <string>

namespace quatlight {

struct Unreference {
  void operator()(void* object) const { g_object_unref(object); }
};
template <typename T>
using Owned = std::unique_ptr<T, Unreference>;

// Starts libvips and babl once.
void start_libraries();

// The first thing that libvips complained of, which is the cause. It forgets the rest.
std::string take_vips_error();
[[noreturn]] void throw_vips_error();

// Runs an operation that has one image in and one out: derive(vips_cast, image, format).
template <typename Operation, typename... Arguments>
Owned<VipsImage> derive(Operation operation, const Owned<VipsImage>& input,
                        Arguments... arguments) {
  VipsImage* output = nullptr;
  if (operation(input.get(), &output, arguments..., nullptr) != 0) throw_vips_error();
  return Owned<VipsImage>(output);
}

// An image with the same header and metadata, which does not keep `image` or its decoder alive.
Owned<VipsImage> header_of(VipsImage* image);

int int_field(VipsImage* image, const char* name, int if_absent);

}  // namespace quatlight
