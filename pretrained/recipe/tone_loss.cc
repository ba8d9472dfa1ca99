#include "pretrained/recipe/tone_loss.h"

#include "core/kernels/colour.h"

namespace quatlight::recipe {
namespace {

using Conversion = void(const kernels::ConstRow3&, const kernels::Row3&, int);

// In place, so each plane must be whole vectors long.
Image converted(Image image, Conversion* convert) {
  const kernels::Row3 planes{image.row(0, 0), image.row(1, 0), image.row(2, 0)};
  convert(kernels::read_only(planes), planes, static_cast<int>(image.size().area()));
  return image;
}

// The cone's faces are flat but for the turn of the hue, so a small step gives their slopes.
Image slopes_on_cone(const Image& cone, const Image& colour, const Image& by_colour) {
  constexpr float kStep = 1e-3F;
  const int64_t area = cone.size().area();
  Image slopes(cone.size());
  for (int axis = 0; axis < 3; ++axis) {
    Image moved = cone;
    for (float& value : std::span(moved.row(axis, 0), area)) value += kStep;
    moved = converted(std::move(moved), kernels::cone_to_rgb);
    float* slope = slopes.row(axis, 0);
    for (int64_t first = 0; first < 3 * area; first += area) {
      for (int64_t at = 0; at < area; ++at) {
        slope[at] += by_colour.samples[first + at] *
                     (moved.samples[first + at] - colour.samples[first + at]) * (1 / kStep);
      }
    }
  }
  return slopes;
}

}  // namespace

float tone_loss(Product product, std::span<const ToneCrop* const> samples, Workspace& workspace) {
  const bool on_cone = product == Product::split_sandwich;
  const auto batch = static_cast<int>(samples.size());
  const Size size = samples[0]->target.size();
  Forward& forward = workspace.forward;
  forward.reshape(size, batch);
  for (int picture = 0; picture < batch; ++picture) {
    const auto& [colour, lift] = samples[picture]->input;
    forward.input(0).set_image(0, picture,
                               on_cone ? converted(colour, kernels::rgb_to_cone) : colour);
    Image lifts(size);
    for (int channel = 0; channel < 3; ++channel) std::ranges::copy(lift, lifts.row(channel, 0));
    forward.input(1).set_image(0, picture, lifts);
  }
  const Planes& corrections = forward.run();
  Planes& errors = workspace.backward.start();
  const float share = 1 / static_cast<float>(batch);
  float total = 0;
  for (int picture = 0; picture < batch; ++picture) {
    Image sum = corrections.image(0, picture);
    std::ranges::transform(sum.samples, forward.input(0).image(0, picture).samples,
                           sum.samples.begin(), std::plus());
    const Image result = on_cone ? converted(sum, kernels::cone_to_rgb) : sum;
    const auto [mse, l1, ssim] = samples[picture]->loss;
    const Loss loss =
        measure_loss({share * mse, share * l1, share * ssim}, result, samples[picture]->target, 1);
    total += loss.value;
    errors.set_image(0, picture,
                     on_cone ? slopes_on_cone(sum, result, loss.gradient) : loss.gradient);
  }
  return total;
}

}  // namespace quatlight::recipe
