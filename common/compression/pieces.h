#pragma once

#include "common/compression/source_coder.h"

namespace noisewire {

/// How a coder cuts a chunk into pieces that decode independently.
struct PieceFormat {
  std::size_t plain_bytes = 0;  ///< Of the file, in every piece but the last.
  std::size_t max_packed_bytes = 0;
};

/// Compresses one piece and returns its bits. `out` has room for the format's most, and slack.
using PieceEncoder = std::function<std::size_t(std::span<const std::uint8_t> plain, std::uint8_t* out)>;

/// Lays the compressed pieces end to end, each from a new byte, and indexes them.
Compressed compress_pieces(const PieceFormat& format, std::span<const std::uint8_t> chunk, Buffer<std::uint8_t>& space,
                           const PieceEncoder& encode);

struct Piece {
  std::span<const std::uint8_t> packed;
  std::span<std::uint8_t> plain;
};

/// The pieces of a received chunk. Damage can make a decoder run past the end of a piece. To spare it the checks,
/// it may read the format's most, and slack, from the start of any piece; past the payload it finds zeros.
class Pieces {
 public:
  /// Throws BadInput on an index that does not fit the two sizes.
  Pieces(const PieceFormat& format, std::span<const std::uint8_t> payload, std::string_view index,
         std::span<std::uint8_t> chunk);
  Pieces(const Pieces&) = delete;
  Pieces& operator=(const Pieces&) = delete;

  std::span<const Piece> all() const { return pieces_; }

 private:
  std::vector<Piece> pieces_;
  std::vector<std::uint8_t> padded_tail_;  ///< The last pieces point into this copy.
};

/// Throws the Failure for a byte that a codebook lacks.
[[noreturn]] void fail_on_unfitted(std::uint8_t byte);

}  // namespace noisewire
