#include "report/summary.h"

#include <algorithm>
#include <cmath>

#include "common/app/program.h"
#include "common/measure/interval.h"
#include "common/noise/fitting/baum_welch.h"
#include "common/theory/shannon.h"
#include "report/capacity_notes.h"

namespace noisewire {
namespace {

constexpr double kMiss = 0.05;
/// "Beyond chance": a sweep of thousands of sound points must still raise no alarm.
constexpr double kChance = 1e-9;

double ratio(double part, double whole) { return whole > 0 ? part / whole : 0; }

/// One of a point's error rates, counted or weighted.
class Rate {
 public:
  Rate(const Point& point, const Tally& tally, const ErrorCount& count, std::uint64_t unit_bits)
      : count_(count), clumping_(expected_clumping(point, unit_bits, tally.channel_bits)) {}

  void weight_by(double sum, double sum_of_squares, double log_unit, double most_bias) {
    weights_ =
        Weights{sum, sum_of_squares, std::exp(log_unit - std::log(static_cast<double>(count_.trials))), most_bias};
  }

  Interval interval(double miss) const {
    if (!weights_) return error_interval(count_, clumping_, miss);
    const auto [low, high] = weighted_interval(weights_->sum, weights_->sum_of_squares, miss);
    return {low * weights_->scale / weights_->most_bias, std::min(1.0, high * weights_->scale)};
  }

  Estimate estimate(std::optional<double> exact) const {
    const auto [low, high] = interval(kMiss);
    return {weights_ ? weights_->sum * weights_->scale : count_.rate(), low, high, exact};
  }

  bool contradicts(std::optional<double> exact, double rounding) const {
    if (!exact) return false;
    const auto [low, high] = interval(kChance);
    const double slack = 1 + rounding + kChance;
    return *exact * slack < low || *exact > high * slack;
  }

 private:
  struct Weights {
    double sum, sum_of_squares, scale, most_bias;
  };

  ErrorCount count_;
  Clumping clumping_;
  std::optional<Weights> weights_;
};

PointResult counts_of(const Point& point, const Measurement& measurement) {
  const Shape& shape = point.spec.shape;
  const Tally& tally = measurement.tally;
  PointResult result{.code = point.spec.code,
                     .channel = point.channel.spec,
                     .assume = point.spec.assumption(),
                     .n = shape.n,
                     .k = shape.k,
                     .delay_bits = shape.block_channel_bits(),
                     .rate = shape.rate(),
                     .capacity = point.channel->capacity(),
                     .capacity_interleaved = point.channel->interleaved_capacity(),
                     .capacity_uniform = capacity_uniform_of(*point.channel),
                     .capacity_basis = capacity_basis_of(*point.channel),
                     .info_bits = tally.bits.trials,
                     .bit_errors = tally.bits.errors,
                     .frames = tally.frames.trials,
                     .frame_errors = tally.frames.errors,
                     .frames_flagged = tally.frames_flagged,
                     .frames_undetected = tally.frames_undetected,
                     .channel_bits = tally.channel_bits,
                     .channel_errors = tally.channel_errors,
                     .raw_error_rate = ratio(tally.channel_errors, tally.channel_bits),
                     .stopped_by = std::string(name_of(measurement.stopped_by)),
                     .seconds = measurement.checkpoint.seconds,
                     .bits_per_second = ratio(tally.bits.trials, measurement.checkpoint.seconds)};
  // The capacity of a channel with memory is computed to about 1e-7.
  result.below_capacity = result.rate <= result.capacity * (1 + 1e-6);
  result.ber_floor = result.below_capacity ? 0 : ber_floor(result.rate, result.capacity);
  if (result.capacity > 0) result.share_of_capacity = result.rate / result.capacity;
  if (const auto snr = point.channel->signal_to_noise()) {
    result.esn0 = snr->esn0;
    result.ebn0 = snr->ebn0;
  }
  if (tally.iterations > 0) result.mean_iterations = ratio(tally.iterations, tally.frames.trials);
  return result;
}

ExactRates exact_rates(const Point& point) {
  const Made<Code> code = point.make_code();
  const ExactRates exact = code->exact_rates(*point.channel, 1);
  if (point.spec.assume.empty() || !(exact.ber || exact.fer)) return exact;
  // Formulas are for the true model. All that a hard decoder takes from another is whether to invert what arrives.
  const bool inverts_alike = (point.assumed->raw_error_rate() > 0.5) == (point.channel->raw_error_rate() > 0.5);
  return inverts_alike && std::holds_alternative<std::unique_ptr<HardDecoder>>(code->make_decoder()) ? exact
                                                                                                     : ExactRates();
}

LearnedResult learned_result(const Learned& sums, const ChannelModel& truth) {
  const auto mean = [](double sum, double uses) { return uses > 0 ? std::optional(sum / uses) : std::nullopt; };
  if (const auto snr = truth.signal_to_noise()) return {.esn0 = LearnedValue{mean(sums.esn0, sums.uses), snr->esn0}};
  const ErrorChain chain = with_states_in_order(truth.error_chain());
  const double bursty_uses = sums.bursty_uses > sums.uses / 2 ? sums.bursty_uses : 0;
  const auto of_chain = [&](double sum, double actual) -> std::optional<LearnedValue> {
    if (chain.memoryless() && bursty_uses == 0) return std::nullopt;
    return LearnedValue{mean(sum, bursty_uses), chain.memoryless() ? std::nullopt : std::optional(actual)};
  };
  return {.error_rate = LearnedValue{mean(sums.error_rate, sums.uses), truth.raw_error_rate()},
          .p = of_chain(sums.to_bad, chain.to_bad),
          .r = of_chain(sums.to_good, chain.to_good),
          .good = of_chain(sums.good, chain.good),
          .bad = of_chain(sums.bad, chain.bad)};
}

double log_weighted_ber(const Tally& tally) {
  return tally.weighted.log_largest + std::log(ratio(tally.weighted.bits, tally.bits.trials));
}

/// The most by which rounding samples to a byte multiplies a soft decoder's rare errors: it adds step^2/12 of noise.
double rounding_factor(const Point& point, const Tally& tally) {
  const auto law = point.channel->gaussian_law();
  return !law || point.spec.signs_only ? 1
                                       : std::exp(-log_weighted_ber(tally) * std::pow(law->step / law->sigma, 2) / 12);
}

std::optional<std::string> why_weights_fail(const Point& point, const Measurement& measurement) {
  const Tally& tally = measurement.tally;
  const WeightedCount& weighted = tally.weighted;
  if (point.channel->raw_error_rate() == 0)
    return "importance sampling gives no estimate: this channel makes no errors";
  if (weighted.effective_errors() < kLeastEffectiveErrors) {
    return fmt::format(
        "importance sampling gives no estimate: the weights of its {} frame errors are worth {:.2g} plain ones, and "
        "it needs {}. {}",
        tally.frames.errors, weighted.effective_errors(), kLeastEffectiveErrors,
        measurement.stopped_by == StoppedBy::kPilot
            ? "It suits short blocks and hard decisions; drop any interleaver, try decoder=hard, or leave out --rare"
            : "Raise the limits, so that it runs longer");
  }
  if (log_weighted_ber(tally) < std::log(1e-300))
    return "importance sampling gives no estimate: the error rate is below 1e-300, the least that is shown";
  if (rounding_factor(point, tally) > 2)
    return "importance sampling gives no estimate: noise this weak is blurred by rounding samples to a byte";
  return std::nullopt;
}

void add_rates(const Point& point, const Measurement& measurement, PointResult& result) {
  const Tally& tally = measurement.tally;
  // The formulas assume random data, which a file is not, and a channel whose law is known.
  const bool has_theory = !point.spec.file && !result.capacity_basis;
  const ExactRates exact = has_theory ? exact_rates(point) : ExactRates();
  Rate bits(point, tally, tally.bits, 1), frames(point, tally, tally.frames, result.k);
  if (const WeightedCount& weighted = tally.weighted; point.spec.tilt) {
    result.rare = RareResult{*point.spec.tilt, weighted.effective_errors()};
    result.problem = why_weights_fail(point, measurement);
    if (result.problem) {
      result.ber.exact = exact.ber;
      result.fer.exact = exact.fer;
      return;
    }
    bits.weight_by(weighted.bits, weighted.bits_squared, weighted.log_largest, rounding_factor(point, tally));
    frames.weight_by(weighted.frames, weighted.frames_squared, weighted.log_largest, rounding_factor(point, tally));
  }
  result.ber = bits.estimate(exact.ber);
  result.fer = frames.estimate(exact.fer);

  constexpr const char* kDisagrees = "the {} of {:.4g} differs from the exact {:.4g} by more than chance allows";
  if (bits.contradicts(exact.ber, exact.rounding)) {
    result.problem = fmt::format(kDisagrees, "BER", *result.ber.value, *exact.ber);
  } else if (frames.contradicts(exact.fer, exact.rounding)) {
    result.problem = fmt::format(kDisagrees, "FER", *result.fer.value, *exact.fer);
  } else if (has_theory && result.ber_floor > 0 && bits.interval(kChance).high < result.ber_floor) {
    result.problem = fmt::format("the BER of {:.4g} beats Shannon's floor of {:.4g} by more than chance allows",
                                 *result.ber.value, result.ber_floor);
  }
}

void add_packets(const Point& point, const Tally& tally, PointResult& result) {
  const ErrorCount& lost = tally.packets.lost;
  const std::uint64_t packet_bits = 8 * point.spec.packet_bytes;
  std::optional<double> exact;
  if (result.fer.exact && packet_bits % result.k == 0 && point.channel->error_chain().memoryless())
    exact = -std::expm1(ratio(packet_bits, result.k) * std::log1p(-*result.fer.exact));
  result.packet_loss = Rate(point, tally, lost, packet_bits).estimate(exact);
  result.packets = PacketResult{point.spec.packet_bytes, lost.trials, lost.errors, tally.packets.undetected,
                                result.rate * ratio(lost.trials - lost.errors, lost.trials)};
  if (lost.trials == 0) result.packet_loss->value = result.packets->goodput = std::nullopt;
}

FileResult file_result(const Measurement& measurement, double capacity) {
  const FileHeader& header = *measurement.spec.file;
  const FileFacts& facts = *measurement.file;
  FileResult file{.name = facts.name,
                  .compression = header.compression,
                  .bytes = header.bytes,
                  .bytes_wrong = measurement.tally.bytes_wrong,
                  .intact = measurement.tally.bytes_wrong == 0,
                  .entropy = facts.entropy,
                  .bits_per_byte = ratio(facts.payload_bits, header.bytes),
                  .payload_bits = facts.payload_bits,
                  .codebook_bits = facts.codebook_bits,
                  .channel_uses = measurement.tally.channel_bits};
  if (header.picture) {
    file.sent_as = "pixels";
    file.picture = header.picture->text();
  }
  if (capacity > 0) file.least_channel_uses = facts.entropy * static_cast<double>(header.bytes) / capacity;
  return file;
}

}  // namespace

PointResult summarize(const Measurement& measurement) {
  const Point point(measurement.spec);
  PointResult result = counts_of(point, measurement);
  add_rates(point, measurement, result);
  if (point.spec.packet_bytes > 0) add_packets(point, measurement.tally, result);
  if (measurement.tally.detail != Detail()) result.detail = measurement.tally.detail;
  if (point.spec.learns()) result.learned = learned_result(measurement.tally.learned, *point.channel);
  if (measurement.file) result.file = file_result(measurement, result.capacity);
  return result;
}

int exit_status_of(const Results& results) {
  const auto& points = results.points;
  if (std::ranges::any_of(points, [](const PointResult& point) { return point.problem.has_value(); }))
    return kUntrustworthy;
  return !points.empty() && points.back().file && !points.back().file->intact ? kDamaged : kDone;
}

}  // namespace noisewire
