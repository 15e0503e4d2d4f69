#include "common/codes/turbo/layout.h"

#include <algorithm>
#include <map>

namespace noisewire::turbo {
namespace {

/// The shuffle that sends each window of each slot to `destination(window)`.
template <typename Destination>
Shuffle shuffle_windows(const Layout& layout, Destination destination) {
  Shuffle shuffle{};
  for (std::size_t slot = 0; slot < layout.slots(); ++slot) {
    for (std::size_t window = 0; window < layout.windows.count; ++window) {
      const std::size_t from = layout.lane(slot, window);
      const std::size_t to = layout.lane(slot, destination(window) % layout.windows.count);
      shuffle.to[from] = to;
      shuffle.pairs[to / 2] = from / 8 * 4 + to / 2 % 4;
      for (const std::size_t byte : {0, 1}) shuffle.bytes[2 * to + byte] = 2 * (from % 8) + byte;
    }
  }
  return shuffle;
}

void add_moves(Layout& layout, const std::vector<std::uint32_t>& sources) {
  const std::size_t count = layout.windows.count, length = layout.windows.length;
  layout.interleave.moves.resize(length);
  std::map<std::pair<std::size_t, std::size_t>, std::uint32_t> known;
  for (std::uint32_t row = 0; row < length; ++row) {
    const auto source_window = [&](std::size_t window) { return sources[window * length + row] / length; };
    // Two windows settle the two terms in which one row's polynomial differs from another's.
    const auto [entry, is_new] = known.try_emplace({source_window(0), source_window(1 % count)}, known.size());
    if (is_new) {
      std::array<std::size_t, kMaxWindows> taker{};
      for (std::size_t window = 0; window < count; ++window) taker[source_window(window)] = window;
      layout.interleave.shuffles.push_back(shuffle_windows(layout, [&](std::size_t window) { return taker[window]; }));
      layout.deinterleave.shuffles.push_back(shuffle_windows(layout, source_window));
    }
    const std::uint32_t source_row = sources[row] % length;
    layout.interleave.moves[source_row] = {row, entry->second};
    layout.deinterleave.moves.push_back({source_row, entry->second});
  }
}

void add_swaps(Layout& layout, const WindowedPermutation& permutation) {
  const std::size_t length = layout.windows.length;
  for (std::size_t slot = 0; slot < layout.slots(); ++slot) {
    const auto place = [&](std::size_t step) { return step % length * kLanes + layout.lane(slot, step / length); };
    for (const auto& [step, other] : permutation.swaps) {
      layout.interleave.swaps.emplace_back(place(step), place(other));
      layout.deinterleave.swaps.emplace_back(place(permutation.sources[step]), place(permutation.sources[other]));
    }
  }
  std::ranges::reverse(layout.deinterleave.swaps);
}

}  // namespace

Layout::Layout(std::size_t info_bits, std::size_t bits_per_step)
    : k(info_bits), sent_per_step(bits_per_step), windows(k) {
  for (std::size_t window = 1; window < windows.count; ++window)
    lane_in_slot[window] = (lane_in_slot[window / 2] + window % 2 * windows.count) / 2;

  const bool punctured = sent_per_step < kPlanes;
  for (std::size_t row = 0; row < windows.length; ++row) {
    const bool even_step = (row + windows.padding) % 2 == 0;
    sent_rows.push_back(row);
    if (!punctured || even_step) sent_rows.push_back(windows.length + row);
    if (!punctured || !even_step) sent_rows.push_back(2 * windows.length + row);
  }

  const WindowedPermutation permutation = windowed_permutation(k);
  add_moves(*this, permutation.sources);
  add_swaps(*this, permutation);

  to_next_window = shuffle_windows(*this, [](std::size_t window) { return window + 1; });
  to_previous_window = shuffle_windows(*this, [&](std::size_t window) { return window + windows.count - 1; });
  for (std::size_t slot = 0; slot < slots(); ++slot) {
    first_windows[lane(slot, 0)] = -1;
    last_windows[lane(slot, windows.count - 1)] = -1;
  }
}

}  // namespace noisewire::turbo
