#include "common/codes/turbo/iterations.h"

#include <algorithm>

#include <bit>

#include "common/bits/scan.h"
#include "common/codes/turbo/rows.h"

namespace noisewire::turbo {
namespace {

/// Max-log-MAP is too sure of itself, most of all at first, so its extrinsic LLRs are scaled by a factor that rises
/// over the passes. However many are allowed, it soon reaches `kUsual`.
std::vector<std::int16_t> extrinsic_scales(const DecoderSettings& settings) {
  constexpr double kFirst = 0.6, kUsual = 0.7, kLast = 0.9, kLeastRise = 0.01;
  std::vector<std::int16_t> scales(2 * settings.iterations, kFixedOne);
  if (settings.log_map) return scales;
  const double rise = (kLast - kFirst) / std::max<std::size_t>(1, scales.size() - 2);
  for (std::size_t pass = 0; pass < scales.size(); ++pass)
    scales[pass] = kFixedOne * std::clamp(kFirst + rise * pass, std::min(kFirst + kLeastRise * pass, kUsual), kLast);
  return scales;
}

}  // namespace

Iterations::Iterations(const Layout& layout, const DecoderSettings& settings)
    : layout_(layout),
      settings_(settings),
      segments_(layout.windows),
      scales_(extrinsic_scales(settings)),
      channel_(Layout::kPlanes * layout.windows.length),
      second_prior_(layout.windows.length),
      scratch_(segments_.scratch_rows()),
      padded_window_(layout.sent_rows.size()),
      guesses_(layout, 1) {}

/// Where the windows of a frame start, in the order of their lanes. One that has padding lies in `padded_window_`.
template <typename Llr>
std::span<Llr* const> Iterations::find_windows(Llr* frame, std::array<Llr*, kMaxWindows>& starts) {
  const std::size_t padding = layout_.sent_per_step * layout_.windows.padding;
  starts[0] = padding == 0 ? frame : padded_window_.data();
  for (std::size_t window = 1; window < layout_.windows.count; ++window)
    starts[layout_.lane(0, window)] = frame + (window * padded_window_.size() - padding);
  return {starts.data(), layout_.windows.count};
}

void Iterations::load(const Group& group, std::size_t slot, Llrs received) {
  const std::span frame = received.values.subspan(group.slots[slot].frame * layout_.n(), layout_.n());
  if (const std::size_t padding = layout_.sent_per_step * layout_.windows.padding; padding > 0) {
    const auto after_padding = std::fill_n(padded_window_.begin(), padding, Llrs::kMax);
    std::copy_n(frame.begin(), padded_window_.size() - padding, after_padding);
  }
  std::array<const std::int16_t*, kMaxWindows> starts;
  streams_to_rows(find_windows(frame.data(), starts), layout_.sent_rows, channel_.data(), layout_.lane(slot, 0));
  const std::size_t last_lane = layout_.lane(slot, layout_.windows.count - 1);
  for (std::size_t bit = 0; bit < kTailBits; ++bit) tails_[bit][last_lane] = frame.last(kTailBits)[bit];
  unit_ = received.unit;
}

void Iterations::run(Group& group, Decoded& out, bool in_view, std::span<std::int16_t> extrinsic) {
  if (!extrinsic.empty()) extrinsic_.resize(channel_.size());
  forget_old_frames(group);
  out.iterations += std::popcount(group.running);

  // Stopping halfway saves time only for a frame that has the lanes to itself, and needs both decoders to have spoken.
  const bool settled_halfway = run_half(group, 0, !extrinsic.empty()) == 0;
  if (settled_halfway && settings_.stops_early && layout_.slots() == 1 && group.slots[0].iterations > 0) {
    write_guesses(group, group.running, out.info);
    group.running = 0;
    return;
  }

  const LaneSet doubtful = run_half(group, 1, !extrinsic.empty());
  std::uint32_t stopping = 0;
  for_each_one(group.running, [&](std::size_t slot) {
    const bool settled = (doubtful & layout_.lanes_of(slot)) == 0;
    const bool last = ++group.slots[slot].iterations == settings_.iterations;
    if (last && !settled) out.flags.flip(group.slots[slot].frame);
    stopping |= (last || (settled && settings_.stops_early) ? 1U : 0U) << slot;
  });
  write_guesses(group, in_view ? group.running : stopping, out.info);
  if (!extrinsic.empty()) write_extrinsic(group, extrinsic);
  group.running &= ~stopping;
}

void Iterations::forget_old_frames(Group& group) {
  group.memory.resize(layout_.windows.length + 2 * segments_.edge_rows());
  LaneSet fresh = 0;
  for_each_one(group.running,
               [&](std::size_t slot) { fresh |= group.slots[slot].iterations == 0 ? layout_.lanes_of(slot) : 0; });
  if (fresh != 0) clear_lanes(group.memory, fresh);
}

LaneSet Iterations::run_half(Group& group, std::size_t half, bool wants_parity) {
  Row scale{};
  for_each_one(group.running, [&](std::size_t slot) {
    std::fill_n(&scale[layout_.lane(slot, 0)], layout_.windows.count, scales_[2 * group.slots[slot].iterations + half]);
  });
  const bool first = half == 0;
  const std::size_t length = layout_.windows.length, parity_plane = (1 + half) * length;
  return run_pass({.layout = layout_,
                   .segments = segments_,
                   .systematic = first ? channel_.data() : nullptr,
                   .prior = first ? group.memory.data() : second_prior_.data(),
                   .parity = &channel_[parity_plane],
                   .tail = &tails_[half * kTailBitsEach],
                   .edges = &group.memory[length + half * segments_.edge_rows()],
                   .scratch = scratch_.data(),
                   .scale = scale,
                   .unit = settings_.log_map ? std::optional(unit_) : std::nullopt,
                   .route = first ? layout_.interleave : layout_.deinterleave,
                   .next_prior = first ? second_prior_.data() : group.memory.data(),
                   .parity_extrinsic = wants_parity ? &extrinsic_[parity_plane] : nullptr});
}

/// The second decoder's guesses, which it left in the first one's prior.
void Iterations::write_guesses(const Group& group, std::uint32_t slots, Bits info) {
  if (slots == 0) return;
  find_odd_lanes({group.memory.data(), layout_.windows.length}, guesses_.rows());
  guesses_.transpose();
  for_each_one(slots, [&](std::size_t slot) { guesses_.write(slot, info, group.slots[slot].frame * layout_.k); });
}

void Iterations::write_extrinsic(const Group& group, std::span<std::int16_t> extrinsic) {
  // The two priors add up to all that is known of a systematic bit.
  route_and_combine(layout_.deinterleave, second_prior_.data(), group.memory.data(), channel_.data(),
                    extrinsic_.data());
  for_each_one(group.running, [&](std::size_t slot) {
    const std::span frame = extrinsic.subspan(group.slots[slot].frame * layout_.n(), layout_.n());
    std::array<std::int16_t*, kMaxWindows> starts;
    rows_to_streams(find_windows(frame.data(), starts), layout_.sent_rows, extrinsic_.data(), layout_.lane(slot, 0));
    if (const std::size_t padding = layout_.sent_per_step * layout_.windows.padding; padding > 0)
      std::copy(padded_window_.begin() + padding, padded_window_.end(), frame.begin());
    std::ranges::fill(frame.last(kTailBits), 0);
  });
}

}  // namespace noisewire::turbo
