#pragma once

#include <optional>

#include "common/bits/bits.h"
#include "common/codes/turbo/layout.h"

namespace noisewire::turbo {

/// How a pass cuts its windows into segments, so that the metrics it must keep stay in cache.
struct Segments {
  static constexpr std::size_t kMaxRows = 200, kWarmUpRows = 16;

  explicit Segments(const Windows& windows)
      : rows(windows.length), count(divide_up(rows, kMaxRows)), warm_up(windows.count == 1 ? 0 : kWarmUpRows) {}

  std::size_t start(std::size_t segment) const { return rows / 2 * segment / count * 2; }
  /// Where the warm-ups start: one for the forward recursion, and one for each segment's backward recursion.
  std::size_t edge_rows() const { return (1 + count) * kStates; }
  std::size_t scratch_rows() const { return (rows / 2 / count + 1) * kStates; }

  std::size_t rows;  ///< In all.
  std::size_t count;
  std::size_t warm_up;  ///< Steps taken before an edge, to find the metrics there.
};

/// Fixed-point numbers have 15 bits after the point.
inline constexpr int kFixedOne = 32767;

/// One run of one constituent decoder over every lane: half an iteration.
struct Pass {
  const Layout& layout;
  const Segments& segments;

  const Row* systematic;  ///< Null for the second decoder, whose prior includes it.
  const Row* prior;
  const Row* parity;
  const Row* tail;  ///< `kTailBitsEach` rows, of which the lanes of last windows count.
  Row* edges;       ///< Left by this decoder's previous pass, or zero; replaced for its next.
  Row* scratch;

  const Row& scale;  ///< For the extrinsic LLRs, in fixed point.
  /// The unit of the LLRs, for log-MAP; absent for max-log-MAP.
  std::optional<double> unit;

  const Route& route;
  /// Gets `systematic` plus the extrinsic LLRs, in the other decoder's order. The lowest bit of each is given over to
  /// this decoder's guess.
  Row* next_prior;
  Row* parity_extrinsic;  ///< May be null.
};

/// Returns the lanes in doubt: those where the pass overturned a guess of the other decoder, or was unsure of one.
LaneSet run_pass(const Pass& pass);

}  // namespace noisewire::turbo
