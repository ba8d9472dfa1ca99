// ICC profiles as they come out of files.
#pragma once

#include <lcms2.h>

#include <memory>
#include <string_view>

#include "plugin/common/colour.h"

namespace quatlight {

class Profile {
 public:
  // Throws Error if it is damaged. babl trusts a profile's offsets and counts, so this comes first.
  explicit Profile(std::string_view bytes);

  // Null if babl cannot follow the profile, or has no room for it.
  const Babl* space() const { return space_; }
  // Whether colours can also be converted into it.
  bool is_reversible() const;
  bool is_linear() const;

  // By Little CMS, between pixels laid out as `stored` and unbounded sRGB floats.
  Convert to_srgb(const Babl* stored) const;
  Convert from_srgb(const Babl* stored) const;

 private:
  std::shared_ptr<void> handle_;
  const Babl* space_ = nullptr;
};

}  // namespace quatlight
