#include "report/prose.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "common/support/text.h"
#include "report/capacity_notes.h"
#include "report/crossing.h"
#include "report/figures.h"

namespace noisewire {
namespace {

std::string one_in(double rate) {
  const double every = 1 / rate;
  if (every < 10) return fmt::format("{:.0f}% of the bits", 100 * rate);
  return every < 1e12 ? "1 bit in " + format_count(std::llround(every)) : fmt::format("1 bit in {:.2g}", every);
}

std::string against_capacity(const PointResult& point) {
  if (point.capacity_basis) {
    return fmt::format("Rate {:.3f} is {} the capacity of {:.3f}{}, which is a guide for codes and not a limit",
                       point.rate, point.below_capacity ? "within" : "above", point.capacity,
                       capacity_label(point.capacity_basis));
  }
  if (point.below_capacity && point.rate > point.capacity_uniform.value_or(1)) {
    return fmt::format(
        "Rate {:.3f} is within the capacity of {:.3f}, but above the {:.3f} that equally likely bits allow, so only a "
        "code that sends more zeros than ones can be reliable",
        point.rate, point.capacity, *point.capacity_uniform);
  }
  if (point.below_capacity) {
    return fmt::format(
        "Rate {:.3f} is within the capacity of {:.3f}, so some code of this rate makes errors as rare as one likes",
        point.rate, point.capacity);
  }
  return fmt::format("Rate {:.3f} is above the capacity of {:.3f}, so no code of this rate can bring the BER below {}",
                     point.rate, point.capacity, format_rate(point.ber_floor));
}

std::string subject_of(const FileResult& file) { return file.picture ? "The picture" : "The file"; }

std::string why_damaged(const PointResult& point) {
  if (point.capacity_basis)
    return fmt::format("the rate is {} capacity{}", point.below_capacity ? "within" : "above",
                       capacity_label(point.capacity_basis));
  return point.below_capacity ? "the rate is within capacity, so a better code could have carried it"
                              : "the rate is above capacity, so no code of this rate is reliable here";
}

std::string meaning_of_file(const PointResult& point) {
  const FileResult& file = *point.file;
  if (!file.intact) {
    return fmt::format("{} arrived damaged, with {} of its {} bytes wrong: {}.", subject_of(file),
                       format_count(file.bytes_wrong), format_count(file.bytes), why_damaged(point));
  }
  if (file.least_channel_uses.value_or(0) == 0 || point.capacity_basis) return subject_of(file) + " arrived whole.";
  return fmt::format(
      "{} arrived whole, in {:.2f} times the fewest channel uses that Shannon allows for independent bytes of "
      "its entropy.",
      subject_of(file), static_cast<double>(file.channel_uses) / *file.least_channel_uses);
}

std::string meaning_of_point(const PointResult& point) {
  if (point.file) return meaning_of_file(point);
  if (!point.ber.value || point.info_bits == 0) return against_capacity(point) + ".";
  if (*point.ber.value > 0)
    return fmt::format("{}; this one leaves {} wrong.", against_capacity(point), one_in(*point.ber.value));
  return fmt::format("{}; this one made no error in {} bits, so its BER is below {}, with 95% confidence.",
                     against_capacity(point), format_count(point.info_bits), format_rate(point.ber.high));
}

std::string meaning_of_points(const std::vector<PointResult>& points) {
  if (points.front().file) {
    const auto whole =
        std::ranges::count_if(points, [](const PointResult& point) { return point.file && point.file->intact; });
    return fmt::format("{} arrived whole in {} of the {} tries.", subject_of(*points.front().file), whole,
                       points.size());
  }
  const auto bound = [](const PointResult& point) { return point.ber.high.value_or(2); };
  const PointResult& best = *std::ranges::min_element(points, {}, bound);
  if (best.capacity_basis)
    return fmt::format("The lowest BER is {}, by {} on {}.", format_estimate(best.ber), best.code, best.channel);
  return fmt::format(
      "Only a rate within capacity lets errors be made as rare as one likes, and {} of these {} points have one; the "
      "lowest BER is {}, by {} on {}.",
      std::ranges::count(points, true, &PointResult::below_capacity), points.size(), format_estimate(best.ber),
      best.code, best.channel);
}

std::string note_on_crossing(const Curve& curve, const Results& results) {
  const Target& target = results.target;
  const std::string goal = fmt::format("{} {:g}", target.measure == "ber" ? "BER" : "FER", target.value);
  const bool decibels = is_decibels(curve.key);
  const auto level = [&](double value) {
    return curve.key + " = " + (decibels ? format_fixed(value, 2, " dB") : format_rate(value));
  };
  std::string note = curve.code + " on " + curve.channel;
  if (curve.crossing) {
    note += fmt::format(" reaches {} {} {}", goal, curve.crossing_is_bound ? "by" : "at", level(*curve.crossing));
    if (curve.share_of_capacity) note += ", at " + format_percent(curve.share_of_capacity) + " of capacity";
  } else if (lacks_bits_for_target(results, curve)) {
    note += " ends without errors, but in too few bits to show " + goal;
  } else {
    note += " does not cross " + goal + " between these points";
  }
  if (curve.limit) note += "; Shannon's limit is " + level(*curve.limit);
  if (curve.gap && decibels) note += ", " + format_fixed(curve.gap, 2, " dB away");
  return note + ".";
}

std::string note_on_best(const Curve& curve) {
  return fmt::format("{} on {} does best at {} = {:.4g}, of the values tried.", curve.code, curve.channel, curve.key,
                     *curve.best);
}

}  // namespace

std::string meaning_of(const Results& results) {
  if (results.points.empty()) return "Nothing was measured.";
  return printable(results.points.size() == 1 ? meaning_of_point(results.points[0])
                                              : meaning_of_points(results.points));
}

std::vector<std::string> notes_on(const Results& results) {
  std::vector<std::string> notes;
  for (const Curve& curve : results.curves) {
    if (curve.best) notes.push_back(note_on_best(curve));
    if (curve.is_ordered() && curve.points.size() > 1) notes.push_back(note_on_crossing(curve, results));
    if (curve.skipped.empty()) continue;
    const std::string values = curve.skipped.size() > 3
                                   ? fmt::format("{:.4g} to {:.4g}", curve.skipped.front(), curve.skipped.back())
                                   : fmt::format("{:.4g}", fmt::join(curve.skipped, ", "));
    notes.push_back(fmt::format("{} on {}: skipped {} = {} after a point with no errors; --all-points runs them.",
                                curve.code, curve.channel, curve.key, values));
  }
  for (const PointResult& point : results.points) {
    if (!point.problem) continue;
    notes.push_back(fmt::format("{}: {} on {}: {}.", point.ber.value ? "FAULT" : "NO RESULT", point.code, point.channel,
                                *point.problem));
  }
  if (results.error) notes.push_back("The run failed before its end: " + *results.error + ".");
  std::ranges::transform(notes, notes.begin(), printable);
  return notes;
}

}  // namespace noisewire
