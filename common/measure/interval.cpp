#include "common/measure/interval.h"

#include <algorithm>
#include <cmath>

#include "common/math/distributions.h"

namespace noisewire {
namespace {

/// The variance of the count of errors, from how groups of unequal size stray from the overall rate.
double observed_variance(const ErrorCount& count) {
  if (count.groups < 2) return 0;
  const double rate = count.rate(), groups = static_cast<double>(count.groups);
  const double squares = count.errors_squared - 2 * rate * count.errors_by_size + rate * rate * count.sizes_squared;
  return std::max(0.0, squares) * groups / (groups - 1);
}

/// The interval for `events` of `trials`, which come in clumps of about `seen`, or of up to `unseen`.
Interval clumped_interval(double events, double trials, double seen, double unseen, double tail) {
  // As Clopper and Pearson's upper end allows for one more error, this one allows for one more clump.
  const double pooled = (events * seen + unseen * unseen) / (events + unseen), others = trials - events;
  return {events == 0 ? 0 : beta_quantile(events / seen, others / seen + 1, tail),
          beta_upper_quantile((events + unseen) / pooled, others / pooled, tail)};
}

}  // namespace

Clumping expected_clumping(const Point& point, std::uint64_t unit_bits, std::uint64_t channel_bits) {
  const ErrorChain chain = point.channel->error_chain();
  const Shape& shape = point.spec.shape;
  const auto k = static_cast<double>(shape.k), unit = static_cast<double>(unit_bits);
  const bool whole_frames = unit_bits % shape.k == 0;

  // A failed frame keeps about its raw errors, and its decoder adds a few.
  const double units_in_frame = whole_frames ? 1 : std::ceil(k / unit) + (unit_bits == 1 ? 0 : 1);
  Clumping clumping{.independent = whole_frames && chain.memoryless() && point.channel->basis() == Basis::kFormula,
                    .size = std::min(units_in_frame, 3 + k * chain.error_rate())};
  if (chain.memoryless()) return clumping;

  // The burst that a given error lies in is twice the mean length. It cannot outlast its batch.
  const auto uses = static_cast<double>(channel_bits);
  const auto batch = static_cast<double>(point.plan.most_blocks() * shape.block_channel_bits());
  const auto first_batch = static_cast<double>(point.plan.blocks_in(0) * shape.block_channel_bits());
  const double burst = std::min({2 * chain.memory(), batch, std::max(uses / 4, std::min(uses, first_batch))});
  const double raw_errors = burst * std::max(chain.good, chain.bad);
  const double units_touched = shape.block_frames > 1 ? raw_errors : burst * shape.rate() / unit;
  clumping.size += std::min(raw_errors, units_touched);
  clumping.bursts = uses * std::min(chain.bad_share(), 1 - chain.bad_share()) / std::max(1.0, burst / 2);
  return clumping;
}

Interval error_interval(const ErrorCount& count, const Clumping& clumping, double miss) {
  if (count.trials == 0) return {};
  const auto trials = static_cast<double>(count.trials);
  const bool mostly_wrong = count.rate() > 0.5;
  const auto events = static_cast<double>(mostly_wrong ? count.trials - count.errors : count.errors);

  double seen = 1, unseen = 1;
  if (!clumping.independent) {
    if (events > 0) seen = std::max(1.0, observed_variance(count) / (events * (1 - events / trials)));
    // The more clumps a run has shown, the more its own figure counts against the expected one.
    const double shown = std::min({static_cast<double>(count.groups_hit), events, clumping.bursts.value_or(events)});
    const double doubt = 1 / (1 + shown * shown / 25);
    unseen = std::max(seen, doubt * clumping.size);
    // The variance is itself an estimate, and Student's t allows for that.
    const double freedom = std::max(1.0, static_cast<double>(count.groups) - 1);
    const double widening = std::pow(student_upper_quantile(freedom, miss / 2) / gaussian_tail_inverse(miss / 2), 2);
    seen = std::min(seen * widening, trials);
    // A few groups cannot show that all their errors came from one burst, as they may have.
    if (clumping.bursts) seen = std::max(seen, std::min(events, doubt * clumping.size));
    unseen = std::min(std::max(unseen, seen), trials);
  }
  const Interval interval = clumped_interval(events, trials, seen, unseen, miss / 2);
  return mostly_wrong ? Interval{1 - interval.high, 1 - interval.low} : interval;
}

Interval weighted_interval(double sum, double sum_of_squares, double miss) {
  const double more = sum + 1, more_squares = sum_of_squares + 1;
  return {gamma_quantile(sum * sum / sum_of_squares, miss / 2) * sum_of_squares / sum,
          gamma_upper_quantile(more * more / more_squares, miss / 2) * more_squares / more};
}

}  // namespace noisewire
