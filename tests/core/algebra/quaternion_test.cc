#include "core/algebra/quaternion.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace quatlight {
namespace {

// meson.build seeds RapidCheck.
template <typename Q>
class Algebra : public testing::Test {
 protected:
  static void always(const std::function<void()>& law) {
    EXPECT_TRUE(rc::check([&] { law(); }));
  }

  // Whole numbers, so that sums and products are exact.
  static Q any() {
    const auto part = [] {
      return static_cast<double>(*rc::gen::resize(100, rc::gen::inRange(-20, 21)));
    };
    return {part(), part(), part(), part()};
  }
  static Q pure() {
    Q q = any();
    q.e = 0;
    return q;
  }
  static Q weight() {
    const Q w = any();
    RC_PRE(std::abs(w.quadrance()) >= 20);
    return w;
  }
  static bool near(const Q& p, const Q& q, double tolerance = 1e-8) {
    const Q d = p - q;
    return std::abs(d.e) + std::abs(d.i) + std::abs(d.j) + std::abs(d.k) < tolerance;
  }
};

using Signatures = testing::Types<Quaternion<double>, SplitQuaternion<double>>;
TYPED_TEST_SUITE(Algebra, Signatures);

TYPED_TEST(Algebra, UnitsMultiplyAsDefined) {
  const auto one = TypeParam::basis(0);
  const auto i = TypeParam::basis(1);
  const auto j = TypeParam::basis(2);
  const auto k = TypeParam::basis(3);
  const double sign = std::is_same_v<TypeParam, Quaternion<double>> ? -1 : 1;
  EXPECT_EQ(i * i, -1.0 * one);
  EXPECT_EQ(j * j, sign * one);
  EXPECT_EQ(k * k, sign * one);
  EXPECT_EQ(i * j, k);
  EXPECT_EQ(j * i, -1.0 * k);
  EXPECT_EQ(j * k, -sign * i);
  EXPECT_EQ(k * i, j);
}

TYPED_TEST(Algebra, IsARing) {
  this->always([this] {
    const auto p = this->any();
    const auto q = this->any();
    const auto r = this->any();
    RC_ASSERT((p * q) * r == p * (q * r));
    RC_ASSERT(p * (q + r) == p * q + p * r);
    RC_ASSERT((q - r) * p == q * p - r * p);
    RC_ASSERT(TypeParam::basis(0) * p == p);
    RC_ASSERT(p * TypeParam::basis(0) == p);
  });
}

TYPED_TEST(Algebra, ConjugationReversesProducts) {
  this->always([this] {
    const auto p = this->any();
    const auto q = this->any();
    RC_ASSERT((p * q).conjugate() == q.conjugate() * p.conjugate());
    RC_ASSERT(p.conjugate().conjugate() == p);
  });
}

TYPED_TEST(Algebra, QuadranceIsMultiplicative) {
  this->always([this] {
    const auto p = this->any();
    const auto q = this->any();
    RC_ASSERT(p * p.conjugate() == p.quadrance() * TypeParam::basis(0));
    RC_ASSERT((p * q).quadrance() == p.quadrance() * q.quadrance());
  });
}

TYPED_TEST(Algebra, SandwichKeepsPurityAndScalesByTheNorm) {
  this->always([this] {
    const auto w = this->weight();
    const auto x = this->pure();
    const auto image = sandwich(w, x);
    RC_ASSERT(image.e == 0.0);
    RC_ASSERT(std::abs(image.quadrance() - std::abs(w.quadrance()) * x.quadrance()) < 1e-5);
  });
}

TYPED_TEST(Algebra, SandwichesCompose) {
  this->always([this] {
    const auto v = this->weight();
    const auto w = this->weight();
    const auto x = this->pure();
    RC_ASSERT(this->near(sandwich(v, sandwich(w, x)), sandwich(v * w, x)));
  });
}

TYPED_TEST(Algebra, SandwichDerivativeMatchesFiniteDifferences) {
  this->always([this] {
    const auto w = this->weight();
    const auto x = this->pure();
    const auto direction = 0.05 * this->any();
    constexpr double kStep = 1e-6;
    const auto difference = sandwich(w + kStep * direction, x) - sandwich(w - kStep * direction, x);
    RC_ASSERT(this->near(sandwich_derivative(w, x, direction), 0.5 / kStep * difference, 1e-3));
  });
}

TEST(SplitAlgebra, HasZeroDivisorsOnTheNullCone) {
  const SplitQuaternion<double> null{3, 4, 5, 0};
  EXPECT_EQ(null * null.conjugate(), SplitQuaternion<double>{});
}

}  // namespace
}  // namespace quatlight
