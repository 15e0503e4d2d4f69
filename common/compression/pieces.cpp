#include "common/compression/pieces.h"

#include <algorithm>
#include <numeric>

#include "common/compression/side_information.h"

namespace noisewire {
namespace {

template <typename Byte>
std::span<Byte> plain_piece(const PieceFormat& format, std::span<Byte> chunk, std::size_t piece) {
  const std::size_t first = piece * format.plain_bytes;
  return chunk.subspan(first, std::min(format.plain_bytes, chunk.size() - first));
}

}  // namespace

Compressed compress_pieces(const PieceFormat& format, std::span<const std::uint8_t> chunk, Buffer<std::uint8_t>& space,
                           const PieceEncoder& encode) {
  std::vector<std::uint32_t> sizes(divide_up(chunk.size(), format.plain_bytes));
  const std::span<std::uint8_t> room = space.take(sizes.size() * format.max_packed_bytes);
  std::size_t used = 0, payload_bits = 0;
  for (std::size_t piece = 0; piece < sizes.size(); ++piece) {
    const std::size_t bits = encode(plain_piece(format, chunk, piece), room.data() + used);
    payload_bits += bits;
    sizes[piece] = bytes_for(bits);
    used += sizes[piece];
  }
  return {room.first(used), payload_bits, write_index(sizes)};
}

Pieces::Pieces(const PieceFormat& format, std::span<const std::uint8_t> payload, std::string_view index,
               std::span<std::uint8_t> chunk) {
  const auto sizes = read_index(index, divide_up(chunk.size(), format.plain_bytes), format.max_packed_bytes);
  if (const auto total = std::accumulate(sizes.begin(), sizes.end(), std::size_t{0}); total != payload.size())
    throw BadInput("the index lists {} bytes of compressed data, but there are {}", total, payload.size());

  const std::size_t reach = format.max_packed_bytes + kSlackBytes;
  pieces_.reserve(sizes.size());
  for (const std::uint32_t size : sizes) {
    if (payload.size() < reach && padded_tail_.empty()) {
      padded_tail_.resize(payload.size() + reach);
      std::ranges::copy(payload, padded_tail_.begin());
      payload = padded_tail_;
    }
    pieces_.push_back({payload.first(size), plain_piece(format, chunk, pieces_.size())});
    payload = payload.subspan(size);
  }
}

void fail_on_unfitted(std::uint8_t byte) {
  throw Failure("byte {:#04x} is not in the codebook; did the file change while it was read?", byte);
}

}  // namespace noisewire
