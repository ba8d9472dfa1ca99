#include "tests/experiments/grey_to_colour.h"

#include <algorithm>
#include <numeric>

#include "core/metrics/metrics.h"

namespace quatlight {
namespace {

// A result reaches 6 rows, and a band must start on the coarsest layer's grid of 4.
constexpr int kOverlap = 8;

// The QCAE's pixel is (0, R, G, B), so colour is the last three channels of both networks.
const Planes& run_on_rows(Forward& forward, const Image& picture, int top, int bottom) {
  forward.reshape({picture.width, bottom - top}, 1);
  Planes& input = forward.input(0);
  for (int channel = 0; channel < 3; ++channel) {
    for (int y = top; y < bottom; ++y) {
      std::copy_n(picture.row(channel, y), picture.width,
                  input.row(input.channels() - 3 + channel, 0, y - top));
    }
  }
  return forward.run();
}

}  // namespace

Network autoencoder(Product product) {
  const int pixel_maps = product == Product::real ? 3 : 1;
  const int maps_per_quaternion = 4 / components(product);
  const auto layer = [](int maps, int from, LinkKind kind) {
    return Layer{maps, Activation::hardtanh, {{from, kind, 3}}};
  };
  Network network{product,
                  {pixel_maps},
                  {layer(8 * maps_per_quaternion, 0, LinkKind::strided),
                   layer(10 * maps_per_quaternion, 1, LinkKind::strided),
                   layer(8 * maps_per_quaternion, 2, LinkKind::transposed),
                   layer(pixel_maps, 3, LinkKind::transposed)},
                  {}};
  Random random(1);
  initialise(network, random);
  return network;
}

Image grey(const Image& photo) {
  Image luma(photo.size());
  for (int y = 0; y < photo.height; ++y) {
    for (int x = 0; x < photo.width; ++x) {
      luma.at(0, x, y) = luma.at(1, x, y) = luma.at(2, x, y) =
          0.299F * photo.at(0, x, y) + 0.587F * photo.at(1, x, y) + 0.114F * photo.at(2, x, y);
    }
  }
  return luma;
}

ReconstructionLoss::ReconstructionLoss(Image picture, int band_height)
    : picture_(std::move(picture)), band_height_(band_height) {}

float ReconstructionLoss::operator()(int band, Workspace& workspace) const {
  const int first = band * band_height_;
  const int end = std::min(first + band_height_, picture_.height);
  // The outer bands overlap further inwards: with one shape for all, no memory is reallocated.
  const int rows = band_height_ + 2 * kOverlap;
  const int top = std::max(std::min(first - kOverlap, (picture_.height - rows + 3) / 4 * 4), 0);
  const Planes& output =
      run_on_rows(workspace.forward, picture_, top, std::min(top + rows, picture_.height));

  Planes& slopes = workspace.backward.start();
  // The trainer takes the mean over the bands.
  const float weight =
      static_cast<float>(bands()) / static_cast<float>(output.channels() * picture_.size().area());
  std::vector<float> column_sums(picture_.width);
  for (int channel = 0; channel < output.channels(); ++channel) {
    for (int y = first - top; y < end - top; ++y) {
      const float* found = output.row(channel, 0, y);
      const float* wanted = workspace.forward.node(0).row(channel, 0, y);
      float* slope = slopes.row(channel, 0, y);
      for (int x = 0; x < picture_.width; ++x) {
        const float error = found[x] - wanted[x];
        column_sums[x] += error * error;
        slope[x] = 2 * weight * error;
      }
    }
  }
  return weight * std::reduce(column_sums.begin(), column_sums.end());
}

Image reconstruct(const Network& network, const Image& photo) {
  const LoweredNetwork lowered(network);
  Forward forward(lowered);
  const Planes& output = run_on_rows(forward, photo, 0, photo.height);
  return rounded_to_8_bits(output.image(output.channels() - 3, 0));
}

}  // namespace quatlight
