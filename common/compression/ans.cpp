// Range asymmetric numeral systems (Duda). A state is one integer that a byte of probability p multiplies by about
// 1/p, so a byte can cost a fraction of a bit. Words leave and enter at its low end to keep it in range.

#include <algorithm>
#include <numeric>

#include "common/compression/coders.h"
#include "common/compression/pieces.h"
#include "common/compression/side_information.h"

namespace noisewire {
namespace {

/// Each byte value owns a share of this many slots.
constexpr std::size_t kSlotBits = 15, kSlots = std::size_t{1} << kSlotBits;
constexpr std::size_t kWordBytes = 2, kWordBits = 8 * kWordBytes;
constexpr std::size_t kStateBytes = 5, kStateBits = 8 * kStateBytes;
constexpr std::uint64_t kLeastState = std::uint64_t{1} << (kStateBits - kWordBits);
/// Bytes take turns among several states, so that their arithmetic overlaps.
constexpr std::size_t kStates = 4;
constexpr std::size_t kPieceBytes = std::size_t{1} << 14;
constexpr PieceFormat kAnsPieces = {.plain_bytes = kPieceBytes,
                                    .max_packed_bytes = kStates * kStateBytes + kPieceBytes * kWordBytes};

/// Shares in proportion to the counts, with at least one slot for each byte that occurs.
ByteTable share_slots(const ByteCounts& counts) {
  std::array<std::uint8_t, 256> rarest_first{};
  std::iota(rarest_first.begin(), rarest_first.end(), 0);
  std::ranges::sort(rarest_first, {}, [&](std::uint8_t byte) { return std::pair(counts[byte], byte); });
  __uint128_t count_left = std::accumulate(counts.begin(), counts.end(), __uint128_t{0}), slots_left = kSlots;
  ByteTable shares{};
  for (const std::uint8_t byte : rarest_first) {
    if (counts[byte] == 0) continue;
    shares[byte] = std::max<std::uint32_t>(1, (counts[byte] * slots_left + count_left / 2) / count_left);
    slots_left -= shares[byte];
    count_left -= counts[byte];
  }
  return shares;
}

class Ans final : public SourceCoder {
 public:
  explicit Ans(const ByteTable& shares) : shares_(shares) {
    std::exclusive_scan(shares.begin(), shares.end(), first_slots_.begin(), 0U);
    for (std::size_t byte = 0; byte < shares.size(); ++byte) {
      if (shares[byte] == 0) continue;
      reciprocals_[byte] = ~std::uint64_t{0} / shares[byte];
      std::fill_n(owners_.begin() + first_slots_[byte], shares[byte], byte);
    }
  }

  std::string codebook() const override { return write_codebook(shares_); }

  Compressed compress(std::span<const std::uint8_t> chunk, Buffer<std::uint8_t>& space) const override {
    return compress_pieces(kAnsPieces, chunk, space, std::bind_front(&Ans::encode, this));
  }

  void expand(std::span<const std::uint8_t> payload, std::string_view index,
              std::span<std::uint8_t> chunk) const override {
    std::ranges::for_each(Pieces(kAnsPieces, payload, index, chunk).all(), std::bind_front(&Ans::decode, this));
  }

 private:
  // Whether a word moves is as good as random, so these two decide it by arithmetic, without a branch.
  void push(std::uint8_t byte, std::uint64_t& state, std::uint8_t*& words) const {
    const std::uint64_t share = shares_[byte];
    if (share == 0) fail_on_unfitted(byte);
    const std::size_t spills = state >> (kStateBits - kSlotBits) >= share ? 1 : 0;
    std::memcpy(words - kWordBytes, &state, kWordBytes);
    words -= spills * kWordBytes;
    state >>= spills * kWordBits;
    const std::uint64_t quotient = (__uint128_t{state + 1} * reciprocals_[byte]) >> 64;  // Exactly state / share.
    state += first_slots_[byte] + quotient * (kSlots - share);
  }

  std::uint8_t pop(std::uint64_t& state, const std::uint8_t*& words) const {
    const std::size_t slot = state % kSlots;
    const std::uint8_t byte = owners_[slot];
    state = shares_[byte] * (state / kSlots) + slot - first_slots_[byte];
    const std::uint64_t refills = -std::uint64_t{state < kLeastState};
    state = (state << (refills & kWordBits)) | (load_word(words) & low_bits(kWordBits) & refills);
    words += refills & kWordBytes;
    return byte;
  }

  /// The last byte in is the first out, so a piece is encoded backward.
  std::size_t encode(std::span<const std::uint8_t> plain, std::uint8_t* out) const {
    std::array<std::uint64_t, kStates> states{};
    states.fill(kLeastState);
    std::uint8_t* const end = out + kAnsPieces.max_packed_bytes;
    std::uint8_t* words = end;
    for (std::size_t row = divide_up(plain.size(), kStates); row-- > 0;) {
#pragma GCC unroll 4
      for (std::size_t done = 1; done <= kStates; ++done) {
        const std::size_t turn = kStates - done, at = kStates * row + turn;
        if (at < plain.size()) push(plain[at], states[turn], words);
      }
    }
    for (std::size_t turn = 0; turn < kStates; ++turn) {
      const std::uint64_t state = states[turn];
      std::memcpy(out + turn * kStateBytes, &state, kStateBytes);
    }
    std::memmove(out + kStates * kStateBytes, words, end - words);
    return 8 * (kStates * kStateBytes + (end - words));
  }

  /// Rounds the last piece of a chunk up to a whole row, in the slack.
  void decode(const Piece& piece) const {
    std::array<std::uint64_t, kStates> states{};
    const std::uint8_t* words = piece.packed.data();
    for (std::uint64_t& state : states) {
      state = load_word(words) & low_bits(kStateBits);
      words += kStateBytes;
    }
    const std::span<std::uint8_t> plain = piece.plain;
    for (std::uint8_t* row = plain.data(); row < plain.data() + plain.size(); row += kStates) {
#pragma GCC unroll 4
      for (std::size_t turn = 0; turn < kStates; ++turn) row[turn] = pop(states[turn], words);
    }
  }

  ByteTable shares_, first_slots_{};
  std::array<std::uint64_t, 256> reciprocals_{};
  std::array<std::uint8_t, kSlots> owners_{};
};

std::unique_ptr<SourceCoder> load(std::string_view codebook) {
  const ByteTable shares = read_codebook(codebook, kSlots);
  if (const std::size_t total = std::accumulate(shares.begin(), shares.end(), 0U); total != kSlots && total != 0)
    throw BadInput("the codebook shares out {} slots, not {}", total, kSlots);
  return std::make_unique<Ans>(shares);
}

}  // namespace

SourceCoderEntry ans_entry() {
  return {
      .about = {.name = "ans",
                .help = "Comes close to the entropy, even below a bit a byte. One flipped bit damages at most 16 KiB.",
                .example = "ans"},
      .fit = [](const ByteCounts& counts) { return std::make_unique<Ans>(share_slots(counts)); },
      .load = load};
}

}  // namespace noisewire
