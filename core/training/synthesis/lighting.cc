#include "core/training/synthesis/lighting.h"

namespace quatlight::synthesis {
namespace {

float longer_side(Size size) { return static_cast<float>(std::max(size.width, size.height)); }

// The reduction that leaves about `cells` values along the longer side.
int factor_for(Size size, int cells) {
  return std::max(1, std::max(size.width, size.height) / cells);
}

// Evaluates a smooth function of the position coarsely, and scales its peak to 1.
template <typename Function>
Plane smooth_field(Size size, Function light_at) {
  const auto factor = static_cast<float>(factor_for(size, 24));
  Plane coarse(reduced_size(size, factor));
  for (int y = 0; y < coarse.size.height; ++y) {
    for (int x = 0; x < coarse.size.width; ++x) {
      coarse.row(y)[x] = light_at((static_cast<float>(x) + 0.5F) * factor,
                                  (static_cast<float>(y) + 0.5F) * factor);
    }
  }
  const float peak = std::ranges::max(coarse.values);
  return enlarge(map([=](float light) { return light / peak; }, coarse), factor, size);
}

// He, Sun and Tang's guided filter, guided by the plane itself.
Plane edge_aware_base(const Plane& luma, int factor, float flat_variance) {
  const auto square = [](float value) { return value * value; };
  const Plane mean = blur(reduce(luma, factor));
  const Plane slope = map(
      [=](float average, float average_square) {
        const float variance = std::max(average_square - average * average, 0.0F);
        return variance / (variance + flat_variance);
      },
      mean, blur(reduce(map(square, luma), factor)));
  const Plane offset = map([](float average, float a) { return average * (1 - a); }, mean, slope);
  const auto full_size = [&](const Plane& coarse) {
    return enlarge(blur(coarse), static_cast<float>(factor), luma.size);
  };
  return map([](float value, float a, float b) { return a * value + b; }, luma, full_size(slope),
             full_size(offset));
}

std::array<float, 3> lamp_colour(Random& random) {
  const float kind = random.uniform();
  if (kind < 0.55F) {
    const float warmth = random.uniform();
    return {1, 1 - 0.6F * warmth, (1 - 0.7F * warmth) * (1 - 0.7F * warmth)};
  }
  if (kind < 0.85F) return {random.uniform(0.7F, 1), 1, random.uniform(0.8F, 1)};
  std::array colour{random.uniform(0.03F, 0.6F), random.uniform(0.03F, 0.6F),
                    random.uniform(0.03F, 0.6F)};
  colour[random.below(3)] = 1;
  return colour;
}

}  // namespace

std::vector<Lamp> random_lamps(Size size, Random& random) {
  std::vector<Lamp> lamps(static_cast<int>(random.log_uniform(1, 10)));
  std::array<float, 3> colour = lamp_colour(random);
  for (Lamp& lamp : lamps) {
    if (random.chance(0.3F)) colour = lamp_colour(random);
    lamp.x = random.uniform() * static_cast<float>(size.width);
    lamp.y = random.uniform(0, 0.8F) * static_cast<float>(size.height);
    lamp.is_round = random.chance(0.7F);
    lamp.half_width =
        longer_side(size) * random.log_uniform(0.004F, lamp.is_round ? 0.025F : 0.06F);
    lamp.half_height = lamp.half_width *
                       (lamp.is_round ? random.uniform(0.7F, 1.2F) : random.log_uniform(0.25F, 2));
    const float light = lamp.is_round ? random.log_uniform(1.5F, 12) : random.log_uniform(0.8F, 3);
    lamp.glow = random.log_uniform(0.04F, lamp.is_round ? 0.8F : 0.15F) / light;
    for (int channel = 0; channel < 3; ++channel) lamp.colour[channel] = light * colour[channel];
  }
  return lamps;
}

void add_lamps(Image& linear, const std::vector<Lamp>& lamps, float glow_gain) {
  std::vector<float> light(linear.width);
  for (const Lamp lamp : lamps) {
    const float radius = std::sqrt(lamp.half_width * lamp.half_height);
    const float reach = 10 * std::max(lamp.half_width, lamp.half_height);
    const Rect area = Rect{static_cast<int>(lamp.x), static_cast<int>(lamp.y), 1, 1}
                          .grown(static_cast<int>(reach) + 1)
                          .intersection(Rect::of(linear.size()));
    for (int y = area.y; y < area.bottom(); ++y) {
      const float dy = std::abs(static_cast<float>(y) - lamp.y);
      for (int x = area.x; x < area.right(); ++x) {
        const float dx = std::abs(static_cast<float>(x) - lamp.x);
        const float u = dx * (1 / lamp.half_width);
        const float v = dy * (1 / lamp.half_height);
        const float distance = std::sqrt(u * u + v * v);
        const float outline = lamp.is_round ? distance : std::max(u, v);
        const float body = clamp_unit((1 - outline) * radius + 0.5F);
        const float fade = clamp_unit(1 - distance * 0.1F);
        light[x] = body * body + glow_gain * lamp.glow * fade * fade / (1 + distance * distance);
      }
      for (int channel = 0; channel < 3; ++channel) {
        float* row = linear.row(channel, y);
        for (int x = area.x; x < area.right(); ++x) row[x] += lamp.colour[channel] * light[x];
      }
    }
  }
}

Plane uneven_light(Size size, Random& random) {
  struct Wave {
    float across, down, phase, stops;
  };
  const float stops = random.uniform(0.3F, 1.3F);
  std::array<Wave, 3> waves{};
  float frequency = 2 / longer_side(size);
  for (Wave& wave : waves) {
    wave = {frequency * random.normal(), frequency * random.normal(), random.uniform(0, 7),
            stops * random.uniform(0.3F, 1)};
    frequency *= 1.4F;
  }
  return smooth_field(size, [&](float x, float y) {
    float sum = 0;
    for (const Wave& wave : waves) {
      sum += wave.stops * std::sin(wave.across * x + wave.down * y + wave.phase);
    }
    return std::exp2(sum);
  });
}

Plane pools_of_light(Size size, const std::vector<Lamp>& lamps, Random& random) {
  struct Pool {
    float x, y, radius, light;
  };
  std::vector<Pool> pools;
  pools.reserve(lamps.size());
  for (const Lamp& lamp : lamps) {
    const float radius = longer_side(size) * random.log_uniform(0.1F, 0.45F);
    pools.push_back({lamp.x, lamp.y + radius * random.uniform(), radius, random.uniform(0.2F, 1)});
  }
  const float ambient = random.log_uniform(0.02F, 0.25F);
  return smooth_field(size, [&](float x, float y) {
    float sum = ambient;
    for (const Pool& pool : pools) {
      const float spread = 1 + ((x - pool.x) * (x - pool.x) + (y - pool.y) * (y - pool.y)) /
                                   (pool.radius * pool.radius);
      sum += pool.light / (spread * spread);
    }
    return sum;
  });
}

Plane backlight(const Plane& luma, Random& random) {
  const int factor = factor_for(luma.size, 10 + random.below(20));
  const Plane base = edge_aware_base(luma, factor, random.log_uniform(0.002F, 0.02F));
  const float middle = random.uniform(0.45F, 0.7F);
  const float half_range = random.uniform(0.2F, 0.45F);
  const float least_root = std::exp2(-random.uniform(1, 4) / 4);
  return map(
      [=](float level) {
        const float lit = smoothstep(middle - half_range, middle + half_range, level);
        const float root = least_root + (1 - least_root) * lit;
        return (root * root) * (root * root);
      },
      base);
}

Plane highlight_gain(const Plane& luma, float most) {
  // Blurred, so that the photo's own noise near white is not magnified into speckle.
  const Plane clipped = map([](float level) { return smoothstep(0.86F, 1, level); }, luma);
  return map([=](float here, float around) { return 1 + (most - 1) * here * around * around; },
             clipped, blur(clipped));
}

void multiply(Image& linear, const Plane& gain) {
  for (int channel = 0; channel < 3; ++channel) {
    float* samples = linear.row(channel, 0);
    for (size_t i = 0; i < gain.values.size(); ++i) samples[i] *= gain.values[i];
  }
}

}  // namespace quatlight::synthesis
