#include "common/codes/polar/construction.h"

#include <cmath>
#include <numbers>

// A channel's reliability is -ln Z, where Z is its Bhattacharyya parameter. Each step of the transform turns two copies
// of a channel into a worse one and a better one, whose reliability is exactly double.
//
// Sender and receiver must freeze the same inputs, and maths libraries differ in their last digits. So everything here
// is built from operations that IEEE 754 rounds exactly.

namespace noisewire::polar {
namespace {

using std::numbers::ln2;

double portable_log(double x) {
  int exponent = 0;
  const double fraction = 2 * std::frexp(x, &exponent), ratio = (fraction - 1) / (fraction + 1);
  double series = 0;
  for (int odd = 25; odd > 0; odd -= 2) series = series * (ratio * ratio) + 2.0 / odd;
  return (exponent - 1) * ln2 + ratio * series;
}

double portable_exp(double x) {
  const double exponent = std::round(x / ln2), rest = x - exponent * ln2;
  double series = 1;
  for (int power = 12; power > 0; --power) series = 1 + series * (rest / power);
  return std::ldexp(series, static_cast<int>(exponent));
}

/// Exact: Z becomes Z (2 - Z).
double worse_with_erasures(double reliability) {
  constexpr double kFaint = 1e-6, kSure = 40;
  if (reliability < kFaint) return reliability * reliability;
  return reliability - (reliability > kSure ? ln2 : portable_log(2 - portable_exp(-reliability)));
}

/// The Gaussian approximation, in which t is a quarter of the mean LLR, and the mean of tanh(LLR / 2) is squared. This
/// ratio is fitted to within 0.05%, and has the true limits: 2 t^2 and t - ln 2.
double worse_with_gaussian_noise(double t) {
  return t * t * (2 + t * (5.32739 + t * (1.95397 + t * 0.93108))) /
         (1 + t * (6.65413 + t * (6.78538 + t * (2.599345 + t * 0.93108))));
}

double reliability_of(const Design& design, double rate) {
  // A perfect or a useless channel would leave all inputs tied.
  constexpr double kLeast = 1e-9, kMost = 30, kLeastZ = 1e-20;
  const double chance = design.value;
  const double z = design.family == Design::kBec ? chance : 2 * std::sqrt(chance * (1 - chance));
  return std::clamp(design.family == Design::kAwgn ? rate * portable_exp(design.value * std::numbers::ln10 / 10)
                                                   : -portable_log(std::max(z, kLeastZ)),
                    kLeast, kMost);
}

/// Fills `inputs` with the reliabilities of the channels that one of this reliability splits into.
void polarise(double reliability, double (*worse)(double), std::span<double> inputs) {
  inputs[0] = reliability;
  for (std::size_t count = 1; count < inputs.size(); count *= 2) {
    for (std::size_t at = count; at-- > 0;) {
      inputs[2 * at + 1] = 2 * inputs[at];
      inputs[2 * at] = worse(inputs[at]);
    }
  }
}

/// Setting a bit in an input's number never makes it worse; this sees that no rounding says otherwise.
void enforce_order(std::span<double> inputs) {
  for (std::size_t bit = 1; bit < inputs.size(); bit *= 2) {
    for (std::size_t first = 0; first < inputs.size(); first += 2 * bit)
      for (std::size_t at = first; at < first + bit; ++at) inputs[at + bit] = std::max(inputs[at + bit], inputs[at]);
  }
}

/// Marks the highest; of equal ones, the last.
std::vector<bool> mark_best(const std::vector<double>& inputs, std::size_t count) {
  std::vector<double> ranked = inputs;
  std::ranges::nth_element(ranked, ranked.end() - count);
  const double least = *(ranked.end() - count);
  std::size_t ties = std::count(ranked.end() - count, ranked.end(), least);
  std::vector<bool> marked(inputs.size());
  for (std::size_t at = inputs.size(); at-- > 0;) {
    const bool wins_tie = inputs[at] == least && ties > 0;
    marked[at] = inputs[at] > least || wins_tie;
    if (wins_tie) --ties;
  }
  return marked;
}

}  // namespace

std::vector<bool> choose_free_inputs(std::size_t n, std::size_t count, const Design& design, double rate) {
  std::vector<double> inputs(n);
  polarise(reliability_of(design, rate),
           design.family == Design::kBec ? worse_with_erasures : worse_with_gaussian_noise, inputs);
  enforce_order(inputs);
  return mark_best(inputs, count);
}

}  // namespace noisewire::polar
