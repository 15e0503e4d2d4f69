#include "common/compression/huffman_decoder.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/compression/huffman_decoder.cpp"
#include <hwy/foreach_target.h>  // Keep above highway.h.
#include <hwy/highway.h>

// The kernel is scalar, and is dispatched for the sake of BMI2's shifts.
HWY_BEFORE_NAMESPACE();
namespace noisewire::HWY_NAMESPACE {

/// Each look-up waits for the one before it in its piece, so several pieces are decoded in step.
constexpr std::size_t kLanes = 6;
constexpr std::size_t kLookupsPerLoad = kMaxFieldBits / kLookupBits;

/// A piece in progress. It is decoded into `scratch`, where running past its end does no harm.
struct Lane {
  const std::uint8_t* in = nullptr;
  std::size_t used_bits = 0;  ///< Counted from `in`.
  std::uint8_t *out = nullptr, *end = nullptr;
  const Piece* piece = nullptr;
  std::array<std::uint8_t, kHuffmanPieces.plain_bytes + 64> scratch;

  void start(const Piece& next) {
    piece = &next;
    in = next.packed.data();
    used_bits = 0;
    out = scratch.data();
    end = out + next.plain.size();
  }

  /// The bits after the first `used`, from the top down. A 1 below them rises as they are shifted out, so the
  /// count of trailing zeros is always the count of bits used.
  HWY_INLINE std::uint64_t window_after(std::size_t used) {
    in += used / 8;
    return (__builtin_bswap64(load_word(in)) | 1) << (used % 8);
  }

  HWY_INLINE void take_long_codeword(const HuffmanDecodeTables& tables) {
    const std::uint64_t window = window_after(used_bits);
    used_bits %= 8;
    if (tables.byte_counts[window >> (64 - kLookupBits)] > 0) return;
    const auto [byte, length] = tables.match(window, kLookupBits + 1);
    *out++ = byte;
    used_bits += length;
  }
};

/// The part of each lane that lives in registers.
struct Cursor {
  std::uint64_t window;
  std::uint8_t* out;

  /// Returns the count of bytes decoded: none, and no bits are used, at a long codeword.
  HWY_INLINE std::size_t look_up(const HuffmanDecodeTables& tables) {
    const std::size_t ahead = window >> (64 - kLookupBits);
    window <<= tables.bit_counts[ahead];
    std::memcpy(out, &tables.bytes[ahead], sizeof tables.bytes[ahead]);
    const std::size_t count = tables.byte_counts[ahead];
    out += count;
    return count;
  }

  HWY_INLINE std::size_t used_bits() const { return hwy::Num0BitsBelowLS1Bit_Nonzero64(window); }
};

using Lanes = std::array<Lane, kLanes>;
using Cursors = std::array<Cursor, kLanes>;

/// Uses up each window and loads the next. Returns false once a lane has ended its piece or met a long codeword.
HWY_INLINE bool run_round(const HuffmanDecodeTables& tables, Lanes& lanes, Cursors& cursors) {
#pragma GCC unroll 8
  for (std::size_t lookup = 1; lookup < kLookupsPerLoad; ++lookup) {
#pragma GCC unroll 8
    for (Cursor& cursor : cursors) cursor.look_up(tables);
  }
#pragma GCC unroll 8
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    Cursor& cursor = cursors[lane];
    if (HWY_UNLIKELY(cursor.look_up(tables) == 0)) return false;
    if (HWY_UNLIKELY(cursor.out >= lanes[lane].end)) return false;
    cursor.window = lanes[lane].window_after(cursor.used_bits());
  }
  return true;
}

/// Not inlined, so that it has every register to itself.
HWY_NOINLINE void run_lanes(const HuffmanDecodeTables& tables, Lanes& lanes) {
  Cursors cursors;
#pragma GCC unroll 8
  for (std::size_t lane = 0; lane < kLanes; ++lane)
    cursors[lane] = {lanes[lane].window_after(lanes[lane].used_bits), lanes[lane].out};
  while (run_round(tables, lanes, cursors)) {
  }
#pragma GCC unroll 8
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    lanes[lane].used_bits = cursors[lane].used_bits();
    lanes[lane].out = cursors[lane].out;
  }
}

// Once no piece is left to start, a lane that is free repeats the last one and its result is dropped.
void huffman_decode_kernel(const HuffmanDecodeTables& tables, std::span<const Piece> pieces) {
  Lanes lanes;
  std::size_t started = 0;
  const auto start_next = [&](Lane& lane) HWY_ATTR {
    lane.start(pieces[std::min(started, pieces.size() - 1)]);
    if (started++ >= pieces.size()) lane.piece = nullptr;
  };
  for (Lane& lane : lanes) start_next(lane);
  for (std::size_t finished = 0; finished < pieces.size();) {
    run_lanes(tables, lanes);
    for (Lane& lane : lanes) {
      lane.take_long_codeword(tables);
      if (lane.out < lane.end) continue;
      if (lane.piece != nullptr) {
        std::copy(lane.scratch.data(), lane.end, lane.piece->plain.data());
        ++finished;
      }
      start_next(lane);
    }
  }
}

}  // namespace noisewire::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noisewire {

HWY_EXPORT(huffman_decode_kernel);

HuffmanDecodeTables::HuffmanDecodeTables(const CodeLengths& lengths) {
  const std::vector<Codeword> codewords = canonical_codewords(lengths);
  for (std::size_t byte = 0; byte < codewords.size(); ++byte) {
    Level& level = levels[lengths[byte]];
    if (level.bytes.empty()) level.first = codewords[byte].bits;
    level.bytes.push_back(byte);
  }
  std::array<Match, 1 << kLookupBits> firsts;
  for (std::size_t ahead = 0, shortest = 1; ahead < firsts.size(); ++ahead) {
    firsts[ahead] = match(ahead << (64 - kLookupBits), shortest);
    shortest = firsts[ahead].length;
  }
  for (std::size_t ahead = 0; ahead < firsts.size(); ++ahead) {
    while (byte_counts[ahead] < sizeof bytes[ahead]) {
      const Match next = firsts[(ahead << bit_counts[ahead]) % firsts.size()];
      if (bit_counts[ahead] + next.length > kLookupBits) break;
      bytes[ahead] |= std::uint32_t{next.byte} << (8 * byte_counts[ahead]++);
      bit_counts[ahead] += next.length;
    }
  }
}

HuffmanDecodeTables::Match HuffmanDecodeTables::match(std::uint64_t window, std::size_t shortest) const {
  for (std::uint8_t length = shortest; length <= kMaxCodewordBits; ++length) {
    const Level& level = levels[length];
    if (const std::size_t rank = (window >> (64 - length)) - level.first; rank < level.bytes.size())
      return {level.bytes[rank], length};
  }
  // Only a code for fewer than two bytes leaves patterns unused.
  return {0, 1};
}

void huffman_decode(const HuffmanDecodeTables& tables, const Pieces& pieces) {
  if (!pieces.all().empty()) HWY_DYNAMIC_DISPATCH(huffman_decode_kernel)(tables, pieces.all());
}

}  // namespace noisewire
#endif
