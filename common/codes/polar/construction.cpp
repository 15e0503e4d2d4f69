#include "common/codes/polar/construction.h"

#include <cmath>
#include <limits>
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

/// The exact law of a min-sum decoder's LLR where a 0 was sent and the channel flips bits. It is a whole multiple of
/// the channel's LLR, from -reach to reach.
class LlrLaw {
 public:
  explicit LlrLaw(double flip) : chances_{flip, 0, 1 - flip} {}

  int reach() const { return static_cast<int>(chances_.size() / 2); }

  double reliability() const {
    double z = chance(0);
    for (int llr = 1; llr <= reach(); ++llr) z += 2 * std::sqrt(chance(llr)) * std::sqrt(chance(-llr));
    return std::max(0.0, -portable_log(std::max(z, std::numeric_limits<double>::min())));
  }

  /// Of the product of two signs and the lesser of two magnitudes.
  LlrLaw worse() const {
    LlrLaw law = *this;
    double surer_right = 0, surer_wrong = 0;
    for (int llr = reach(); llr > 0; --llr) {
      const double right = chance(llr), wrong = chance(-llr);
      law.chances_[reach() + llr] = right * (right + 2 * surer_right) + wrong * (wrong + 2 * surer_wrong);
      law.chances_[reach() - llr] = 2 * (right * wrong + right * surer_wrong + wrong * surer_right);
      surer_right += right;
      surer_wrong += wrong;
    }
    law.chances_[reach()] = chance(0) * (2 - chance(0));
    return law;
  }

  /// Of the sum of two.
  LlrLaw better() const {
    LlrLaw law = *this;
    law.chances_.assign(2 * chances_.size() - 1, 0);
    for (std::size_t one = 0; one < chances_.size(); ++one)
      for (std::size_t other = 0; other < chances_.size(); ++other)
        law.chances_[one + other] += chances_[one] * chances_[other];
    return law;
  }

 private:
  double chance(int llr) const { return chances_[reach() + llr]; }

  std::vector<double> chances_;
};

/// Follows the law until it is a sum of enough terms to pass for Gaussian.
void polarise(const LlrLaw& law, std::span<double> inputs) {
  constexpr int kGaussianReach = 16;
  if (inputs.size() == 1 || law.reach() == kGaussianReach)
    return polarise(law.reliability(), worse_with_gaussian_noise, inputs);
  polarise(law.worse(), inputs.first(inputs.size() / 2));
  polarise(law.better(), inputs.last(inputs.size() / 2));
}

void polarise(const Design& design, double rate, std::span<double> inputs) {
  // A perfect or a useless channel would leave all inputs tied.
  const auto short_of = [&](double useless) { return std::clamp(design.value, 1e-9, useless - 1e-6); };
  if (design.family == Design::kBsc) return polarise(LlrLaw(short_of(0.5)), inputs);
  if (design.family == Design::kBec) return polarise(-portable_log(short_of(1)), worse_with_erasures, inputs);
  polarise(rate * portable_exp(design.value * std::numbers::ln10 / 10), worse_with_gaussian_noise, inputs);
}

/// A list recovers better from a doubtful input that comes early, with more frozen ones still ahead to expose a wrong
/// guess. This slope was found by trial, and saves lists about a tenth of their frame errors.
void favour_early(std::span<double> inputs) {
  for (std::size_t at = 0; at < inputs.size(); ++at) inputs[at] -= static_cast<double>(at) / inputs.size();
}

/// Setting a bit in an input's number never makes it worse; this sees that no approximation says otherwise.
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

std::vector<bool> choose_free_inputs(const Shape& shape, std::size_t crc_bits, const Design& design) {
  std::vector<double> inputs(shape.n);
  polarise(design, shape.rate(), inputs);
  if (crc_bits > 0) favour_early(inputs);
  enforce_order(inputs);
  return mark_best(inputs, shape.k + crc_bits);
}

}  // namespace noisewire::polar
