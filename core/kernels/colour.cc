#include "core/kernels/colour.h"

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/colour.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hwy/contrib/math/math-inl.h>

#include "core/kernels/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace quatlight::kernels::HWY_NAMESPACE {

constexpr float kSixth = std::numbers::pi_v<float> / 3;  // of a turn, in radians
constexpr float kTiny = 1e-18F;

struct ConePoint {
  Vector value;
  Vector y;
  Vector x;
  Vector chroma;
};

HWY_INLINE ConePoint load_as_cone(const ConstRow3& colour, ptrdiff_t at) {
  const Vector red = load(colour[0] + at);
  const Vector green = load(colour[1] + at);
  const Vector blue = load(colour[2] + at);
  const Vector value = hn::Max(red, hn::Max(green, blue));
  const Vector chroma = value - hn::Min(red, hn::Min(green, blue));
  const auto by_brightest = [&](Vector if_red, Vector if_green, Vector if_blue) HWY_ATTR {
    return hn::IfThenElse(value == red, if_red, hn::IfThenElse(value == green, if_green, if_blue));
  };
  // The hue is within a sixth of a turn of the brightest primary's, where short series suffice.
  const Vector angle = by_brightest(green - blue, blue - red, red - green) /
                       hn::Max(chroma, all(kTiny)) * all(kSixth);
  const Vector square = angle * angle;
  const auto series = [&](float first, float second, float third) HWY_ATTR {
    const Vector tail = hn::MulAdd(hn::MulAdd(square, all(third), all(second)), square, all(first));
    return chroma * hn::MulAdd(tail, square, all(1));
  };
  const Vector across = angle * series(-1.0F / 6, 1.0F / 120, -1.0F / 5040);
  const Vector along = series(-0.5F, 0.04166064F, -0.00135666F);
  constexpr float kSine = std::numbers::sqrt3_v<float> / 2;
  const Vector sine = by_brightest(all(0), all(kSine), all(-kSine));
  const Vector cosine = by_brightest(all(1), all(-0.5F), all(-0.5F));
  return {value, hn::MulAdd(along, sine, across * cosine), hn::MulSub(along, cosine, across * sine),
          chroma};
}

HWY_INLINE Vector radius_of(Vector y, Vector x) { return hn::Sqrt(hn::MulAdd(x, x, y * y)); }

// Only the direction of (x, y) counts; `radius` is its length.
HWY_INLINE void store_as_rgb(const ConePoint& point, Vector radius, const Row3& colour,
                             ptrdiff_t at) {
  const Vector half_tangent = hn::Abs(point.y) / (radius + hn::Abs(point.x) + all(kTiny));
  const Vector from_axis = hn::Atan(Floats(), half_tangent) * all(2 / kSixth);
  const Vector from_red = hn::IfThenElse(point.x < all(0), all(3) - from_axis, from_axis);
  const auto channel = [&](Vector sixths_away) HWY_ATTR {
    return hn::NegMulAdd(point.chroma, clamp_to_unit(sixths_away - all(1)), point.value);
  };
  const Vector nearer = channel(hn::Abs(from_red - all(2)));
  const Vector farther = channel(hn::Min(from_red + all(2), all(4) - from_red));
  const auto towards_blue = point.y < all(0);
  store(channel(from_red), colour[0] + at);
  store(hn::IfThenElse(towards_blue, farther, nearer), colour[1] + at);
  store(hn::IfThenElse(towards_blue, nearer, farther), colour[2] + at);
}

void rgb_to_cone(ConstRow3 colour, Row3 cone, int length) {
  for (ptrdiff_t at = 0; at < length; at += kLanes) {
    const ConePoint point = load_as_cone(colour, at);
    store(point.value, cone[0] + at);
    store(point.y, cone[1] + at);
    store(point.x, cone[2] + at);
  }
}

void cone_to_rgb(ConstRow3 cone, Row3 colour, int length) {
  for (ptrdiff_t at = 0; at < length; at += kLanes) {
    const Vector y = load(cone[1] + at);
    const Vector x = load(cone[2] + at);
    const Vector radius = radius_of(y, x);
    store_as_rgb({load(cone[0] + at), y, x, radius}, radius, colour, at);
  }
}

void hsv_mean(ConstRow3 first, ConstRow3 second, Row3 mean, int length) {
  for (ptrdiff_t at = 0; at < length; at += kLanes) {
    const ConePoint one = load_as_cone(first, at);
    const ConePoint other = load_as_cone(second, at);
    const Vector value = (one.value + other.value) * all(0.5F);
    const auto chroma_at_value = [&](const ConePoint& point) HWY_ATTR {
      const Vector scale = value / hn::Max(point.value, value * all(0.5F));
      return hn::IfThenElse(value > all(0), point.chroma * scale, point.chroma);
    };
    const ConePoint middle{value, one.y + other.y, one.x + other.x,
                           (chroma_at_value(one) + chroma_at_value(other)) * all(0.5F)};
    store_as_rgb(middle, radius_of(middle.y, middle.x), mean, at);
  }
}

void blend(ConstRow3 from, ConstRow3 to, float share, Row3 result, int length) {
  for (int c = 0; c < 3; ++c) {
    for (ptrdiff_t at = 0; at < length; at += kLanes) {
      store(clamp_to_unit(mix(load(from[c] + at), load(to[c] + at), all(share))), result[c] + at);
    }
  }
}

void split_excess(Row3 colour, Row3 excess, int length) {
  for (int c = 0; c < 3; ++c) {
    for (ptrdiff_t at = 0; at < length; at += kLanes) {
      const Vector value = load(colour[c] + at);
      store(clamp_to_unit(value), colour[c] + at);
      store(value - clamp_to_unit(value), excess[c] + at);
    }
  }
}

}  // namespace quatlight::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quatlight::kernels {

HWY_EXPORT(rgb_to_cone);
void rgb_to_cone(const ConstRow3& colour, const Row3& cone, int length) {
  HWY_DYNAMIC_DISPATCH(rgb_to_cone)(colour, cone, length);
}

HWY_EXPORT(cone_to_rgb);
void cone_to_rgb(const ConstRow3& cone, const Row3& colour, int length) {
  HWY_DYNAMIC_DISPATCH(cone_to_rgb)(cone, colour, length);
}

HWY_EXPORT(hsv_mean);
void hsv_mean(const ConstRow3& first, const ConstRow3& second, const Row3& mean, int length) {
  HWY_DYNAMIC_DISPATCH(hsv_mean)(first, second, mean, length);
}

HWY_EXPORT(blend);
void blend(const ConstRow3& from, const ConstRow3& to, float share, const Row3& result,
           int length) {
  HWY_DYNAMIC_DISPATCH(blend)(from, to, share, result, length);
}

HWY_EXPORT(split_excess);
void split_excess(const Row3& colour, const Row3& excess, int length) {
  HWY_DYNAMIC_DISPATCH(split_excess)(colour, excess, length);
}

}  // namespace quatlight::kernels
#endif
