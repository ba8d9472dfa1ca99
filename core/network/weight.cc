#include "core/network/weight.h"

#include <cmath>

#include "core/algebra/quaternion.h"

namespace quatlight {
namespace {

// The matrix of a linear map on the last `size` components of a quaternion.
template <typename Q, typename Map>
WeightMatrix matrix_of(int size, const Map& map) {
  WeightMatrix matrix{};
  const int first = 4 - size;
  for (int column = 0; column < size; ++column) {
    const Q image = map(Q::basis(first + column));
    for (int row = 0; row < size; ++row) matrix[row][column] = image[first + row];
  }
  return matrix;
}

template <typename Q>
Q load(const float* weight) {
  return {weight[0], weight[1], weight[2], weight[3]};
}

WeightMatrix left_product_matrix(const Quaternion<float>& w) {
  return matrix_of<Quaternion<float>>(4, [&](const auto& x) { return w * x; });
}

template <typename Q>
WeightMatrix sandwich_matrix(const float* weight) {
  return matrix_of<Q>(3, [&](const Q& x) { return sandwich(load<Q>(weight), x); });
}

template <typename Q>
WeightMatrix sandwich_matrix_derivative(const float* weight, int parameter) {
  return matrix_of<Q>(
      3, [&](const Q& x) { return sandwich_derivative(load<Q>(weight), x, Q::basis(parameter)); });
}

}  // namespace

WeightMatrix weight_matrix(Product product, const float* weight) {
  switch (product) {
    case Product::hamilton:
      return left_product_matrix(load<Quaternion<float>>(weight));
    case Product::sandwich:
      return sandwich_matrix<Quaternion<float>>(weight);
    case Product::split_sandwich:
      return sandwich_matrix<SplitQuaternion<float>>(weight);
    case Product::real:
      break;
  }
  return {{{weight[0]}}};
}

WeightMatrix weight_matrix_derivative(Product product, const float* weight, int parameter) {
  switch (product) {
    case Product::hamilton:
      return left_product_matrix(Quaternion<float>::basis(parameter));
    case Product::sandwich:
      return sandwich_matrix_derivative<Quaternion<float>>(weight, parameter);
    case Product::split_sandwich:
      return sandwich_matrix_derivative<SplitQuaternion<float>>(weight, parameter);
    case Product::real:
      break;
  }
  return {{{1}}};
}

void keep_regular(Product product, float* weight) {
  if (product != Product::sandwich && product != Product::split_sandwich) return;
  constexpr float kLeastLength = 1e-5F;
  constexpr float kNearestToCone = 0.9F;  // the shorter half's length over the longer's
  const float time_like = std::hypot(weight[0], weight[1]);
  const float space_like = std::hypot(weight[2], weight[3]);
  const float longer = std::max(time_like, space_like);
  const float shorter = std::min(time_like, space_like);
  if (longer < kLeastLength) {
    weight[0] = kLeastLength;
    weight[1] = weight[2] = weight[3] = 0;
  } else if (product == Product::split_sandwich && shorter > kNearestToCone * longer) {
    float* half = time_like < space_like ? weight : weight + 2;
    half[0] *= kNearestToCone * longer / shorter;
    half[1] *= kNearestToCone * longer / shorter;
  }
}

}  // namespace quatlight
