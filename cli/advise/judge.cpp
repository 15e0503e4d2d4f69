#include "cli/advise/judge.h"

#include <algorithm>
#include <numeric>

#include "common/measure/interval.h"
#include "common/support/interrupt.h"
#include "common/theory/finite_length.h"
#include "common/theory/shannon.h"
#include "report/summary.h"

namespace noisewire::advise {
namespace {

/// After a run with no errors, the upper bound allows for -ln 0.025 clumps of them.
constexpr double kUnseenClumps = 3.69;
/// A full run is between these multiples of the shortest that could show the target: as long as is cheap.
constexpr double kLeastMargin = 2, kMostMargin = 50, kCheapUses = 2e7;
constexpr double kLeastBlocks = 16;
/// A short run is this share of a full one, and must come in under this share of the target.
constexpr double kScreeningShare = 1.0 / 8, kPromisingShare = 0.75;
constexpr double kUsesForSpeed = 4e6;
constexpr std::uint64_t kErrorsAtFirstLook = 4;
/// The normal approximation is no bound, so it rules out only long codes that pass it by a clear share.
constexpr std::size_t kLeastApproximatedLength = 128;
constexpr double kApproximationSlack = 1.02;

/// The most pieces of one size that a piece of another can touch, where both lie end to end.
double most_touched(std::uint64_t piece, std::uint64_t by) {
  return static_cast<double>(divide_up(by + piece - std::gcd(piece, by), piece));
}

}  // namespace

bool Judge::theory_allows(const std::string& code) const {
  throw_if_interrupted();
  const Point point(specify_point(code, goal_.channel));
  const Shape& shape = point.spec.shape;
  // Frames and packets are lost at least as often as bits.
  if (ber_floor(shape.rate(), point.channel->capacity()) > goal_.target) return false;

  const std::size_t length = shape.block_channel_bits();
  const double block_loss = goal_.target * most_touched(goal_.unit_bits(shape), shape.block_info_bits());
  if (length < kLeastApproximatedLength || length > kMaxBoundLength || block_loss >= 0.5) return true;
  const FiniteLength limit = finite_length(*point.channel, length, block_loss);
  return !limit.normal_bits ||
         static_cast<double>(shape.block_info_bits()) <=
             kApproximationSlack * std::max(*limit.normal_bits, limit.achievable_bits.value_or(0));
}

Trial Judge::by_formula(const std::string& code) const {
  Trial trial{.spec = specify_point(code, goal_.channel)};
  trial.spec.seed = goal_.seed;
  trial.spec.packet_bytes = goal_.packet_bytes;
  trial.point = summarize({.spec = trial.spec});
  const Shape& shape = trial.spec.shape;
  const std::uint64_t unit = goal_.unit_bits(shape);

  const std::optional<double> exact = goal_.estimate_in(trial.point).exact;
  trial.bound = exact;
  // A bit or a packet is wrong only if one of its frames is.
  if (const auto fer = trial.point.fer.exact; fer && !exact)
    trial.bound = std::min(1.0, *fer * most_touched(shape.k, unit));
  if (trial.bound && *trial.bound <= goal_.target) trial.verdict = Trial::kExact;
  if (exact || trial.meets()) return trial;

  const Point point(trial.spec);
  const Clumping clumping = expected_clumping(point, unit, goal_.budget);
  const double units = kUnseenClumps * (clumping.independent ? 1 : clumping.size) / goal_.target;
  const double uses = units * static_cast<double>(unit) / shape.rate();
  trial.budget_needed = kLeastMargin * uses;
  const bool countable = trial.budget_needed <= static_cast<double>(goal_.budget) &&
                         uses <= static_cast<double>(point.channel->length().value_or(UINT64_MAX));
  trial.verdict = countable ? Trial::kPromising : Trial::kUncountable;
  return trial;
}

double Judge::uses_to_confirm(const Trial& trial) const {
  const auto budget = static_cast<double>(goal_.budget);
  // A trace is heard out, since its start may not be like its end.
  if (Point(trial.spec).channel->length()) return budget;
  const double wanted = std::clamp(kCheapUses, trial.budget_needed, trial.budget_needed * kMostMargin / kLeastMargin);
  return std::min(budget, std::max(wanted, kLeastBlocks * static_cast<double>(trial.point.delay_bits)));
}

void Judge::count(Trial& trial, double uses) {
  PointJob job{.spec = trial.spec,
               .rule = {.bits = static_cast<std::uint64_t>(uses * trial.point.rate) + 1},
               .watch = [this](const Measurement& so_far) { progress_.show(0, so_far); }};
  progress_.set_rule(job.rule);
  for (job.rule.errors = kErrorsAtFirstLook;; *job.rule.errors *= 2) {
    const Measurement measurement = runner_.run(job);
    throw_if_interrupted();
    job.from = measurement.checkpoint;
    job.rule.errors = std::max(*job.rule.errors, measurement.tally.frames.errors);
    trial.point = summarize(measurement);
    const Estimate& estimate = goal_.estimate_in(trial.point);
    const double share_done = static_cast<double>(trial.point.channel_bits) / uses;
    const bool hopeless = estimate.low > goal_.target || estimate.value.value_or(0) * share_done > goal_.target;
    if (hopeless || measurement.stopped_by != StoppedBy::kErrors) return;
  }
}

const Trial& Judge::screen(const std::string& code) {
  if (const auto found = screened_.find(code); found != screened_.end()) return found->second;
  throw_if_interrupted();
  Trial trial = by_formula(code);
  if (trial.verdict == Trial::kPromising) {
    count(trial, kScreeningShare * uses_to_confirm(trial));
    const Estimate& estimate = goal_.estimate_in(trial.point);
    trial.bound = estimate.high;
    if (estimate.value > kPromisingShare * goal_.target && estimate.high > goal_.target) trial.verdict = Trial::kMisses;
  }
  return screened_.emplace(code, std::move(trial)).first->second;
}

Trial Judge::confirm(const std::string& code) {
  Trial trial = screen(code);
  ++trial.spec.seed;
  if (trial.verdict != Trial::kPromising) {
    count(trial, std::min(kUsesForSpeed, static_cast<double>(goal_.budget)));
    if (!trial.bound) trial.bound = goal_.estimate_in(trial.point).high;
  } else {
    count(trial, uses_to_confirm(trial));
    trial.bound = goal_.estimate_in(trial.point).high;
    trial.verdict = *trial.bound <= goal_.target ? Trial::kConfirmed : Trial::kMisses;
  }
  if (trial.point.problem) trial.verdict = Trial::kMisses;
  return trial;
}

}  // namespace noisewire::advise
