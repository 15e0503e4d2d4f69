#include "common/measure/tally.h"

#include <algorithm>
#include <cmath>

namespace noisewire {

void ErrorCount::add_group(std::uint64_t size, std::uint64_t errors_in_it) {
  const auto m = static_cast<double>(size), x = static_cast<double>(errors_in_it);
  add({size, errors_in_it, 1, errors_in_it > 0 ? 1U : 0U, x * x, x * m, m * m});
}

void ErrorCount::add(const ErrorCount& other) {
  trials += other.trials;
  errors += other.errors;
  groups += other.groups;
  groups_hit += other.groups_hit;
  errors_squared += other.errors_squared;
  errors_by_size += other.errors_by_size;
  sizes_squared += other.sizes_squared;
}

void PacketCount::add(const PacketCount& next) {
  lost.add(next.lost);
  undetected += next.undetected;
  if (next.ends_earlier) {
    const bool wrong = tail.wrong || next.head.wrong, flagged = tail.flagged || next.head.flagged;
    lost.add_group(1, wrong ? 1 : 0);
    undetected += wrong && !flagged ? 1 : 0;
    tail = {};
  }
  tail = {tail.wrong || next.tail.wrong, tail.flagged || next.tail.flagged};
}

void WeightedCount::add_block(double log_weight, std::uint64_t frame_errors, std::uint64_t bit_errors) {
  const auto f = static_cast<double>(frame_errors), b = static_cast<double>(bit_errors);
  add({log_weight, f, f * f, b, b * b});
}

void WeightedCount::add(const WeightedCount& other) {
  if (other.frames == 0 || !std::isfinite(other.log_largest)) return;
  WeightedCount lighter = other;
  if (frames == 0 || other.log_largest > log_largest) std::swap(*this, lighter);
  if (lighter.frames == 0) return;
  const double scale = std::exp(lighter.log_largest - log_largest);
  frames += lighter.frames * scale;
  frames_squared += lighter.frames_squared * scale * scale;
  bits += lighter.bits * scale;
  bits_squared += lighter.bits_squared * scale * scale;
}

void Detail::add(const Detail& other) {
  stretches.resize(std::max(stretches.size(), other.stretches.size()));
  for (std::size_t flips = 0; flips < other.stretches.size(); ++flips) stretches[flips] += other.stretches[flips];

  if (other.errors_after.empty()) return;
  stepped_bits += other.stepped_bits;
  // Frames that stopped sooner keep the errors that they stopped with.
  const std::uint64_t last = errors_after.empty() ? 0 : errors_after.back();
  errors_after.resize(std::max(errors_after.size(), other.errors_after.size()), last);
  for (std::size_t step = 0; step < errors_after.size(); ++step)
    errors_after[step] += other.errors_after[std::min(step, other.errors_after.size() - 1)];
}

void Tally::add(const Tally& next) {
  bits.add(next.bits);
  frames.add(next.frames);
  frames_flagged += next.frames_flagged;
  frames_undetected += next.frames_undetected;
  channel_bits += next.channel_bits;
  channel_errors += next.channel_errors;
  iterations += next.iterations;
  bytes_wrong += next.bytes_wrong;
  packets.add(next.packets);
  weighted.add(next.weighted);
  detail.add(next.detail);
  learned.add(next.learned);
}

}  // namespace noisewire
