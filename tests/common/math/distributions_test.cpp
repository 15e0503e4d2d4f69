#include "common/math/distributions.h"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <numbers>

namespace noisewire {
namespace {

constexpr std::array kShapes = {1e-3, 0.03, 0.5, 1.0, 2.5, 40.0, 1e3, 1e5, 1.1e5, 2e6, 1e9, 1e13, 1e18};
constexpr std::array kProbabilities = {0.0, 1e-300, 1e-100, 1e-12, 1e-3, 0.025, 0.5, 0.975, 1 - 1e-12, 1.0};

TEST(Gaussian, TailAndInverseAgreeFarOut) {
  EXPECT_NEAR(gaussian_tail(6), 9.865876450377e-10, 1e-21);
  EXPECT_NEAR(gaussian_tail_inverse(0.025), 1.959963984540, 1e-12);
  for (const double p : {1e-300, 1e-9, 0.5, 0.999}) EXPECT_NEAR(gaussian_tail(gaussian_tail_inverse(p)) / p, 1, 1e-12);
  EXPECT_EQ(gaussian_tail_inverse(0), INFINITY);
  EXPECT_EQ(gaussian_tail_inverse(1), -INFINITY);
}

TEST(Beta, GivesTheIntervalOfAHundredErrorsInAMillion) {
  EXPECT_NEAR(beta_quantile(100, 1e6 - 99, 0.025), 8.14e-5, 5e-8);
  EXPECT_NEAR(beta_upper_quantile(101, 1e6 - 100, 0.025), 1.216e-4, 5e-8);
}

TEST(Beta, MatchesTheClosedFormWhereOneShapeIsOne) {
  for (const double shape : kShapes)
    for (const double p : {1e-200, 1e-12, 0.025, 0.5, 0.975}) {
      const double lower = std::exp(std::log(p) / shape), upper = -std::expm1(std::log(p) / shape);
      EXPECT_NEAR(beta_quantile(shape, 1, p), lower, 1e-10 * lower + 1e-300) << shape << " " << p;
      EXPECT_NEAR(beta_upper_quantile(1, shape, p), upper, 1e-10 * upper) << shape << " " << p;
    }
}

TEST(Beta, QuantilesRiseFromZeroToOneAtEveryShape) {
  for (const double a : kShapes)
    for (const double b : kShapes) {
      double last = 0;
      for (const double p : kProbabilities) {
        const double quantile = beta_quantile(a, b, p);
        ASSERT_GE(quantile, last) << a << " " << b << " " << p;
        last = quantile;
      }
      EXPECT_EQ(last, 1);
    }
}

TEST(Quantiles, AgreeEitherSideOfAChangeOfMethod) {
  constexpr double kNudge = 1 + 1e-13;
  for (const double p : {1e-12, 0.025, 0.5, 0.975}) {
    EXPECT_NEAR(gamma_quantile(1e5 * kNudge, p) / gamma_quantile(1e5, p), 1, 1e-9) << p;
    EXPECT_NEAR(gamma_upper_quantile(1e5 * kNudge, p) / gamma_upper_quantile(1e5, p), 1, 1e-9) << p;
    for (const auto& [a, b] : {std::pair{1e5, 2e5}, {1e5, 1e8}, {3, 1.03e6}, {1.03e6, 3}, {900, 1e7}})
      EXPECT_NEAR(beta_quantile(a * (a > b || a == 1e5 ? kNudge : 1), b * kNudge, p) / beta_quantile(a, b, p), 1, 1e-9)
          << a << " " << b << " " << p;
  }
}

TEST(Gamma, ShapeOneIsExponential) {
  for (const double p : {1e-300, 0.025, 0.9}) {
    EXPECT_NEAR(gamma_quantile(1, p) / -std::log1p(-p), 1, 1e-12);
    EXPECT_NEAR(gamma_upper_quantile(1, p) / -std::log(p), 1, 1e-12);
  }
}

TEST(Gamma, QuantilesAreInOrderAtEveryShape) {
  for (const double shape : kShapes)
    for (std::size_t at = 1; at < kProbabilities.size(); ++at) {
      const double less = kProbabilities[at - 1], more = kProbabilities[at];
      EXPECT_LE(gamma_quantile(shape, less), gamma_quantile(shape, more)) << shape << " " << more;
      EXPECT_GE(gamma_upper_quantile(shape, less), gamma_upper_quantile(shape, more)) << shape << " " << more;
    }
}

TEST(Student, RunsFromCauchyToGauss) {
  for (const double tail : {1e-100, 0.025, 0.4, 0.9}) {
    EXPECT_NEAR(student_upper_quantile(1, tail) * std::tan(std::numbers::pi * tail), 1, 1e-11);
    EXPECT_NEAR(student_upper_quantile(1e18, tail), gaussian_tail_inverse(tail), 1e-11);
  }
  EXPECT_NEAR(student_upper_quantile(10, 0.025), 2.228138852, 1e-9);
  EXPECT_EQ(student_upper_quantile(3, 0.5), 0);
  EXPECT_EQ(student_upper_quantile(1e-3, 0.025), INFINITY);
}

TEST(LogChoose, MatchesProductsAtAnySize) {
  for (const double n : {7.0, 64.0, 1e7, 1e18}) {
    double exact = 0;
    for (int k = 0; k <= std::min(n, 64.0); ++k) {
      EXPECT_NEAR(log_choose(n, k), exact, 1e-13 * (1 + exact)) << n << " " << k;
      exact += std::log((n - k) / (k + 1));
    }
  }
  EXPECT_EQ(log_choose(5, 6), -INFINITY);
}

}  // namespace
}  // namespace noisewire
