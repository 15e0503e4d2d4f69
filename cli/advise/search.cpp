#include "cli/advise/search.h"

#include <algorithm>

#include "cli/advise/ladders.h"
#include "common/noise/catalogue.h"
#include "common/support/interrupt.h"
#include "receiver/batch_decoder.h"

namespace noisewire::advise {
namespace {

/// The winner and its runners-up.
constexpr std::size_t kPlaces = 5;
constexpr std::size_t kLeastStrides = 16;

/// The first rung from `from` to before `end` that passes, or `end`. It strides down and then bisects, as a code that
/// fails is found out sooner than one that passes. Strides are bounded because at a fixed Eb/N0 the lowest rates
/// fail again.
std::size_t first_passing(const Ladder& ladder, std::size_t from, std::size_t end, const auto& passes) {
  const std::size_t longest = divide_up(ladder.size(), kLeastStrides);
  for (std::size_t stride = 1; from < end; stride = std::min(2 * stride, longest)) {
    const std::size_t probe = std::min(from + stride, end) - 1;
    if (passes(ladder[probe])) {
      const auto fails = [&](const Rung& rung) { return !passes(rung); };
      return from + (std::ranges::partition_point(&ladder[from], &ladder[probe], fails) - &ladder[from]);
    }
    from = probe + 1;
  }
  return end;
}

/// A ladder, and how far down it the search has come.
struct Descent {
  Ladder ladder;
  std::size_t top = 0;  ///< The rungs above are ruled out.
  std::size_t setbacks = 0;
};

/// One family's part in the race.
struct Contender {
  std::string family;
  std::vector<Descent> descents;
  std::size_t leading = 0;      ///< The descent whose top rung is the leader.
  std::optional<Trial> leader;  ///< Its best code that has not been found wanting.
  bool settled = false;
  std::vector<std::pair<double, double>> uncounted;  ///< The rate of each such code, and the budget that it needs.
};

bool ranks_above(const Trial& one, const Trial& other) {
  return std::pair(one.point.rate, other.point.delay_bits) > std::pair(other.point.rate, one.point.delay_bits);
}

Entry entry_of(const std::string& family, const Trial& trial) {
  const Point point(trial.spec);
  const Made<Code> code = point.make_code();
  return {family, trial, BatchDecoder(point, *code).finds_bursts()};
}

class Search {
 public:
  Search(const Goal& goal, const std::vector<std::string>& families, PointRunner& runner)
      : judge_(goal, runner), advice_{.goal = goal} {
    const Made<ChannelModel> channel = make_channel(goal.channel, 1);
    advice_.on_trace = channel->length().has_value();
    trace_bits_ = channel->length().value_or(UINT64_MAX);
    for (const std::string& family : families) {
      Contender& contender = contenders_.emplace_back(Contender{family});
      for (Ladder& ladder : ladders_of(family, *channel, std::min(goal.max_delay, trace_bits_)))
        contender.descents.push_back({std::move(ladder)});
    }
  }

  Advice run() {
    try {
      for (Contender& contender : contenders_) race(contender);
      confirm_leaders();
      if (!advice_.has_winner) find_nearest_miss();
    } catch (const Interrupted&) {
      advice_.interrupted = true;
    }
    for (const Contender* contender : ranking())
      advice_.entries.push_back(entry_of(contender->family, *contender->leader));
    if (advice_.entries.empty() && nearest_) advice_.entries.push_back(entry_of(nearest_->family, nearest_->trial));
    note_uncounted();
    return advice_;
  }

 private:
  /// Finds the family's leader by short runs. Each ladder is searched only where it would beat those before it.
  void race(Contender& contender) {
    contender.leader.reset();
    const auto allowed = [&](const Rung& rung) { return judge_.theory_allows(rung.code); };
    const auto promising = [&](const Rung& rung) {
      const Trial& trial = judge_.screen(rung.code);
      if (trial.verdict == Trial::kUncountable) contender.uncounted.emplace_back(rung.rate, trial.budget_needed);
      if (trial.verdict == Trial::kMisses) note_miss(contender, trial);
      return trial.verdict >= Trial::kPromising;
    };
    for (std::size_t at = 0; at < contender.descents.size(); ++at) {
      auto& [ladder, top, setbacks] = contender.descents[at];
      const double to_beat = contender.leader ? contender.leader->point.rate : 0;
      const std::size_t end = std::ranges::count_if(ladder, [&](const Rung& rung) { return rung.rate > to_beat; });
      if (top >= end) continue;
      top = first_passing(ladder, top, end, allowed);
      if (top == end || (contender.leader && !promising(ladder[end - 1]))) continue;
      top = first_passing(ladder, top, end, promising);
      if (top == end) continue;
      contender.leading = at;
      contender.leader = judge_.screen(ladder[top].code);
    }
  }

  /// From the highest rate down. A family whose leader fails falls back, further each time, and may be overtaken.
  void confirm_leaders() {
    for (;;) {
      const std::vector<Contender*> ranked = ranking();
      const auto next = std::ranges::find(ranked, false, &Contender::settled);
      if (next == ranked.end()) return;
      Contender& contender = **next;
      auto& [ladder, top, setbacks] = contender.descents[contender.leading];
      const Trial trial = judge_.confirm(ladder[top].code);
      if (trial.meets()) {
        contender.leader = trial;
        contender.settled = advice_.has_winner = true;
      } else {
        note_miss(contender, trial);
        top = std::max(top + 1, std::min(top + (std::size_t{1} << setbacks++), ladder.size() - 1));
        race(contender);
      }
    }
  }

  /// The families that hold a place, best first.
  std::vector<Contender*> ranking() {
    std::vector<Contender*> ranked;
    for (Contender& contender : contenders_)
      if (contender.leader) ranked.push_back(&contender);
    std::ranges::stable_sort(ranked, ranks_above, [](const Contender* each) -> const Trial& { return *each->leader; });
    ranked.resize(std::min(ranked.size(), kPlaces));
    return ranked;
  }

  void note_miss(const Contender& contender, const Trial& trial) {
    if (!nearest_ || trial.bound < nearest_->trial.bound) nearest_ = Entry{contender.family, trial};
  }

  /// Theory and the budget may have left nothing measured, so each family's safest code gets a run.
  void find_nearest_miss() {
    for (const Contender& contender : contenders_) {
      if (contender.descents.empty()) continue;
      const std::string& code = contender.descents[0].ladder.back().code;
      if (judge_.screen(code).verdict >= Trial::kPromising) continue;
      note_miss(contender, judge_.confirm(code));
    }
  }

  void note_uncounted() {
    const double to_beat = advice_.best() != nullptr ? advice_.best()->trial.point.rate : 0;
    for (const Contender& contender : contenders_) {
      for (const auto& [rate, budget] : contender.uncounted) {
        if (rate <= to_beat) continue;
        if (advice_.uncounted.empty() || advice_.uncounted.back() != contender.family)
          advice_.uncounted.push_back(contender.family);
        if (trace_bits_ > advice_.goal.budget)
          advice_.budget_needed = std::min(budget, advice_.budget_needed.value_or(budget));
      }
    }
  }

  Judge judge_;
  Advice advice_;
  std::uint64_t trace_bits_ = 0;
  std::vector<Contender> contenders_;
  std::optional<Entry> nearest_;
};

}  // namespace

Advice search(const Goal& goal, const std::vector<std::string>& families, PointRunner& runner) {
  return Search(goal, families, runner).run();
}

}  // namespace noisewire::advise
