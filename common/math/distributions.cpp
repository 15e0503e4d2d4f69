#include "common/math/distributions.h"

#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/erf.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <numbers>

#include "common/math/roots.h"

namespace noisewire {
namespace {

namespace policies = boost::math::policies;
constexpr auto kIgnore = policies::ignore_error;
using Policy = policies::policy<policies::promote_double<false>, policies::domain_error<kIgnore>,
                                policies::pole_error<kIgnore>, policies::overflow_error<kIgnore>,
                                policies::evaluation_error<kIgnore>, policies::rounding_error<kIgnore>>;

constexpr double kInfinity = std::numeric_limits<double>::infinity();
/// Above this shape Boost's series grow slow and lose digits, while the expansions in 1/shape have become exact enough.
constexpr double kLargeShape = 1e5;

/// The quantile of log(A/B) for gamma variables of large shapes `a` and `b`, less log(a/b): the Cornish-Fisher
/// expansion to the fifth cumulant. `z` is the matching Gaussian quantile.
double log_ratio_offset(double a, double b, double z) {
  if (std::isinf(z)) return z;
  const double u = 1 / a, v = 1 / b;
  const double mean = (v - u) / 2 + (v * v - u * u) / 12;
  const double deviation = std::sqrt(u * (1 + u / 2) + v * (1 + v / 2));
  const double skew = (v * v * (1 + v) - u * u * (1 + u)) / std::pow(deviation, 3);
  const double kurtosis = 2 * (u * u * u + v * v * v) / std::pow(deviation, 4);
  const double fifth = 6 * (std::pow(v, 4) - std::pow(u, 4)) / std::pow(deviation, 5);

  const double z2 = z * z;
  const double first = skew * (z2 - 1) / 6;
  const double second = z * (kurtosis * (z2 - 3) / 24 - skew * skew * (2 * z2 - 5) / 36);
  const double third = fifth * (z2 * (z2 - 6) + 3) / 120 - skew * kurtosis * (z2 * (z2 - 5) + 2) / 24 +
                       skew * skew * skew * (z2 * (12 * z2 - 53) + 17) / 324;
  return mean + deviation * (z + first + second + third);
}

double logistic(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

/// log(x / (1 - x)) at the beta quantile x, which keeps its precision near both 0 and 1.
double beta_log_odds(double a, double b, double p) {
  if (p <= 0) return -kInfinity;
  if (p > 0.5) return -beta_log_odds(b, a, 1 - p);
  if (std::min(a, b) > kLargeShape) return std::log(a / b) + log_ratio_offset(a, b, -gaussian_tail_inverse(p));

  // Where one shape dwarfs the other, -log(1 - x) or -log(x) is a scaled gamma variable.
  const auto dwarfs = [](double large, double small) { return large > 1e4 * (small + 100); };
  if (dwarfs(b, a)) return std::log(std::expm1(gamma_quantile(a, p) / (b + (a - 1) / 2)));
  if (dwarfs(a, b)) return -std::log(std::expm1(gamma_upper_quantile(b, p) / (a + (b - 1) / 2)));

  // Boost's own inverse fails to converge in far tails; a bracketed search cannot.
  const double log_p = std::log(p);
  const auto excess = [&](double log_odds) {
    const double below = log_odds < 0 ? boost::math::ibeta(a, b, logistic(log_odds), Policy())
                                      : boost::math::ibetac(b, a, logistic(-log_odds), Policy());
    return std::log(std::max(below, std::numeric_limits<double>::denorm_min())) - log_p;
  };
  constexpr double kWidest = 700;
  const double centre = std::log(a / b), end = excess(centre) > 0 ? -kWidest : kWidest;
  return find_root(excess, centre, end).value_or(end * kInfinity);
}

/// log(x!) less x log x - x, the part that cancels in a binomial coefficient.
double log_factorial_rest(double x) {
  if (x < 30) return boost::math::lgamma(x + 1, Policy()) - x * std::log(x) + x;
  const double r = 1 / (x * x);
  return std::log(2 * std::numbers::pi * x) / 2 + (1.0 / 12 - r * (1.0 / 360 - r * (1.0 / 1260 - r / 1680))) / x;
}

}  // namespace

double gaussian_tail(double x) { return std::erfc(x / std::numbers::sqrt2) / 2; }

double gaussian_tail_inverse(double p) { return std::numbers::sqrt2 * boost::math::erfc_inv(2 * p, Policy()); }

double beta_quantile(double a, double b, double p) { return logistic(beta_log_odds(a, b, p)); }

double beta_upper_quantile(double a, double b, double tail) { return logistic(-beta_log_odds(b, a, tail)); }

double gamma_quantile(double shape, double p) {
  if (shape <= kLargeShape) return boost::math::gamma_p_inv(shape, p, Policy());
  return shape * std::exp(log_ratio_offset(shape, kInfinity, -gaussian_tail_inverse(p)));
}

double gamma_upper_quantile(double shape, double tail) {
  if (shape <= kLargeShape) return boost::math::gamma_q_inv(shape, tail, Policy());
  return shape * std::exp(log_ratio_offset(shape, kInfinity, gaussian_tail_inverse(tail)));
}

double student_upper_quantile(double degrees, double tail) {
  if (tail > 0.5) return -student_upper_quantile(degrees, 1 - tail);
  // degrees / (degrees + t^2) is a beta variable.
  return std::sqrt(degrees) * std::exp(-beta_log_odds(degrees / 2, 0.5, 2 * tail) / 2);
}

double log_choose(double n, double k) {
  if (k < 0 || k > n) return -kInfinity;
  const double few = std::min(k, n - k), many = n - few;
  if (few == 0) return 0;
  return few * std::log(n / few) - many * std::log1p(-few / n) + log_factorial_rest(n) - log_factorial_rest(few) -
         log_factorial_rest(many);
}

}  // namespace noisewire
