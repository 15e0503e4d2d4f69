#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace noisewire {

/// The part of one segment that a call to `transmit` covers. Noise is drawn a whole segment at a time, keyed by the
/// segment's number, which is why it does not depend on how a stream is cut.
struct SegmentPiece {
  std::uint64_t segment = 0;
  std::size_t skipped = 0;  ///< Uses of the segment before the piece.
  std::size_t done = 0;     ///< Uses of the call before the piece.
  std::size_t uses = 0;
};

template <typename Visit>
void for_each_piece(std::uint64_t first_use, std::size_t uses, std::size_t segment_uses, Visit visit) {
  SegmentPiece piece{.segment = first_use / segment_uses, .skipped = first_use % segment_uses};
  for (; piece.done < uses; piece.done += piece.uses, piece.skipped = 0, ++piece.segment) {
    piece.uses = std::min(uses - piece.done, segment_uses - piece.skipped);
    visit(piece);
  }
}

}  // namespace noisewire
