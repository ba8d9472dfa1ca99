#include "pretrained/recipe/panorama.h"

namespace quatlight {

Image view_of_panorama(const Image& panorama, Size size, Random& random) {
  constexpr float pi = std::numbers::pi_v<float>;
  const auto [width, height] = size;
  const float per_radian = static_cast<float>(panorama.width) / (2 * pi);
  const auto longer_side = static_cast<float>(std::max(width, height));
  const float field_of_view =
      std::clamp(longer_side / per_radian * random.uniform(1, 2), 0.7F, 1.7F);
  const float focal_length = longer_side / 2 / std::tan(field_of_view / 2);
  const float yaw = random.uniform(pi, 3 * pi);
  const float pitch = random.uniform(-0.3F, 0.2F);
  const float sine = std::sin(pitch);
  const float cosine = std::cos(pitch);

  Image view(size);
  for (int y = 0; y < height; ++y) {
    const float above_centre = static_cast<float>(height - 1 - 2 * y) / 2;
    const float up = above_centre * cosine + focal_length * sine;
    const float ahead = focal_length * cosine - above_centre * sine;
    for (int x = 0; x < width; ++x) {
      const float right = static_cast<float>(2 * x + 1 - width) / 2;
      const float elevation = std::atan(up / std::sqrt(right * right + ahead * ahead));
      const float u = (yaw + std::atan2(right, ahead)) * per_radian;
      const float v = (0.5F - elevation / pi) * static_cast<float>(panorama.height - 1);
      const int left = static_cast<int>(u) % panorama.width;
      const int next = (left + 1) % panorama.width;
      const int top = static_cast<int>(v);
      const int bottom = std::min(top + 1, panorama.height - 1);
      const float across = u - static_cast<float>(static_cast<int>(u));
      const float down = v - static_cast<float>(top);
      for (int channel = 0; channel < 3; ++channel) {
        const auto along = [&](int row) {
          const float* samples = panorama.row(channel, row);
          return samples[left] + across * (samples[next] - samples[left]);
        };
        view.at(channel, x, y) = along(top) + down * (along(bottom) - along(top));
      }
    }
  }
  return view;
}

}  // namespace quatlight
