// Quaternions and split quaternions, which differ only in the sign of j² and k².
#pragma once

#include <cmath>

namespace quatlight {

// The value is j², which equals k².
enum class Signature { euclidean = -1, split = 1 };

template <typename T, Signature S>
struct BasicQuaternion {
  static constexpr T kJSquared = static_cast<int>(S);

  T e{}, i{}, j{}, k{};

  friend constexpr bool operator==(const BasicQuaternion&, const BasicQuaternion&) = default;

  friend constexpr BasicQuaternion operator+(const BasicQuaternion& p, const BasicQuaternion& q) {
    return {p.e + q.e, p.i + q.i, p.j + q.j, p.k + q.k};
  }
  friend constexpr BasicQuaternion operator-(const BasicQuaternion& p, const BasicQuaternion& q) {
    return {p.e - q.e, p.i - q.i, p.j - q.j, p.k - q.k};
  }
  friend constexpr BasicQuaternion operator*(T scale, const BasicQuaternion& q) {
    return {scale * q.e, scale * q.i, scale * q.j, scale * q.k};
  }
  // The Hamilton product.
  friend constexpr BasicQuaternion operator*(const BasicQuaternion& p, const BasicQuaternion& q) {
    return {p.e * q.e - p.i * q.i + kJSquared * (p.j * q.j + p.k * q.k),
            p.e * q.i + p.i * q.e - kJSquared * (p.j * q.k - p.k * q.j),
            p.e * q.j - p.i * q.k + p.j * q.e + p.k * q.i,
            p.e * q.k + p.i * q.j - p.j * q.i + p.k * q.e};
  }

  // 1, i, j or k.
  static constexpr BasicQuaternion basis(int index) {
    return {T(index == 0), T(index == 1), T(index == 2), T(index == 3)};
  }
  constexpr T operator[](int index) const {
    if (index < 2) return index == 0 ? e : i;
    return index == 2 ? j : k;
  }

  constexpr BasicQuaternion conjugate() const { return {e, -i, -j, -k}; }
  // q q*. For a split quaternion it has either sign, and is zero on the null cone.
  constexpr T quadrance() const { return e * e + i * i - kJSquared * (j * j + k * k); }
  T norm() const { return std::sqrt(std::abs(quadrance())); }
};

template <typename T>
using Quaternion = BasicQuaternion<T, Signature::euclidean>;
template <typename T>
using SplitQuaternion = BasicQuaternion<T, Signature::split>;

// w x w* / |w|: turns (or, if split, boosts) x and scales it by |w|.
template <typename T, Signature S>
BasicQuaternion<T, S> sandwich(const BasicQuaternion<T, S>& w, const BasicQuaternion<T, S>& x) {
  return (1 / w.norm()) * (w * x * w.conjugate());
}

// The derivative of sandwich(w, x) as w moves along `direction`.
template <typename T, Signature S>
BasicQuaternion<T, S> sandwich_derivative(const BasicQuaternion<T, S>& w,
                                          const BasicQuaternion<T, S>& x,
                                          const BasicQuaternion<T, S>& direction) {
  const T log_norm_slope = (w * direction.conjugate()).e / w.quadrance();
  return (1 / w.norm()) * (direction * x * w.conjugate() + w * x * direction.conjugate()) -
         log_norm_slope * sandwich(w, x);
}

}  // namespace quatlight
