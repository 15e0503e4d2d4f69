#include "common/noise/capacity.h"

#include <cmath>
#include <numbers>
#include <utility>
#include <vector>

#include "common/math/linear_system.h"

namespace noisewire {
namespace {

using Row = std::vector<double>;

/// Adds `weight` times the Chebyshev polynomials of degree 1 and up, taken at `x`.
void add_chebyshev(double x, double weight, std::span<double> terms) {
  double previous = 1, current = x;
  for (double& term : terms) {
    term += weight * current;
    previous = std::exchange(current, 2 * x * current - previous);
  }
}

/// What a flip tells of the state, in bits, to one who believed it bad with chance `bad` and good with chance `good`.
double information(const ErrorChain& chain, double good, double bad) {
  return binary_entropy(good * chain.good + bad * chain.bad) - good * binary_entropy(chain.good) -
         bad * binary_entropy(chain.bad);
}

/// The mean of `information` for an observer of all earlier flips: the price of not being told the state.
///
/// The observer's log-odds x for the bad state form a Markov chain, and the mean m solves Poisson's equation
/// f(x) - E f(next x) + m = information(x). Though the law of x is a fractal, f is smooth, so a Chebyshev series fitted
/// at as many points converges geometrically, however slowly the chain mixes.
double price_of_hidden_state(const ErrorChain& chain) {
  constexpr std::size_t kPoints = 128;
  // Bounds the log-odds. The price is at most the entropy of the changes of state, so it moves by under 1e-7.
  constexpr double kEdge = 1e-9;
  const double to_bad = std::clamp(chain.to_bad, kEdge, 1 - kEdge),
               to_good = std::clamp(chain.to_good, kEdge, 1 - kEdge);
  const double after_good = std::log(to_bad / (1 - to_bad)), after_bad = std::log((1 - to_good) / to_good);
  const double middle = (after_good + after_bad) / 2, radius = std::abs(after_bad - middle) + 0.5;

  std::vector<Row> rows(kPoints, Row(kPoints + 1));
  for (std::size_t point = 0; point < kPoints; ++point) {
    const double place = std::cos(std::numbers::pi * (point + 0.5) / kPoints), odds = std::exp(middle + radius * place);
    const double good = 1 / (1 + odds), bad = odds * good;
    const std::span series = std::span(rows[point]).first(kPoints - 1);
    const auto subtract_outcome = [&](double and_good, double and_bad) {
      if (and_good + and_bad == 0) return;
      const double next_odds =
          (and_good * to_bad + and_bad * (1 - to_good)) / (and_good * (1 - to_bad) + and_bad * to_good);
      add_chebyshev((std::log(next_odds) - middle) / radius, -(and_good + and_bad), series);
    };
    add_chebyshev(place, 1, series);
    subtract_outcome(good * chain.good, bad * chain.bad);
    subtract_outcome(good * (1 - chain.good), bad * (1 - chain.bad));
    rows[point][kPoints - 1] = 1;
    rows[point][kPoints] = information(chain, good, bad);
  }
  return solve_linear(std::move(rows)).back();
}

}  // namespace

double binary_entropy(double chance) {
  if (chance <= 0 || chance >= 1) return 0;
  return -chance * std::log2(chance) - (1 - chance) * std::log1p(-chance) / std::numbers::ln2;
}

double bpsk_capacity(double sigma) {
  // The trapezoid rule converges geometrically on a smooth function under a Gaussian.
  constexpr int kSteps = 250;
  constexpr double kReach = 10;
  double sum = 0, weights = 0;
  for (int step = -kSteps; step <= kSteps; ++step) {
    const double noise = step * kReach / kSteps, weight = std::exp(-noise * noise / 2);
    const double llr = 2 * (1 + sigma * noise) / (sigma * sigma);
    sum -= weight * (std::log1p(std::expm1(-llr) / 2) / std::numbers::ln2);
    weights += weight;
  }
  return sum / weights;
}

double mean_over_fades(double snr, double (*of_error)(double)) {
  // The LLR's density falls exponentially on either side of zero. The rule is the trapezoid's, in its logarithm.
  constexpr int kSteps = 200;
  constexpr double kStride = 0.25, kReach = 50;
  const double wrong_decay = (std::sqrt(1 + 1 / snr) + 1) / 2, right_decay = 1 / (4 * snr * wrong_decay);
  double sum = 0, weights = 0;
  for (int step = 0; step < kSteps; ++step) {
    const double llr = kReach / right_decay * std::exp(-step * kStride);
    const double weight = llr * (std::exp(-right_decay * llr) + std::exp(-wrong_decay * llr));
    sum += weight * of_error(1 / (1 + std::exp(llr)));
    weights += weight;
  }
  return sum / weights;
}

double rayleigh_capacity(double snr) {
  return mean_over_fades(snr, [](double error) { return 1 - binary_entropy(error); });
}

double chain_capacity(const ErrorChain& chain) {
  const double bad = chain.bad_share(), interleaved = 1 - binary_entropy(chain.error_rate());
  const double gain_if_told = information(chain, 1 - bad, bad);
  if (gain_if_told <= 0) return interleaved;
  return interleaved + gain_if_told - std::clamp(price_of_hidden_state(chain), 0.0, gain_if_told);
}

}  // namespace noisewire
