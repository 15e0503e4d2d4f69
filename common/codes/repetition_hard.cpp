#include "common/codes/repetition_hard.h"

#include <algorithm>
#include <array>
#include <utility>

#include "common/bits/bit_ops.h"
#include "common/codes/triples.h"

namespace noisewire {
namespace {

/// Longer frames go faster one at a time.
constexpr std::size_t kMaxSlicedCopies = 128;

/// Counts votes in 64 frames at once, leaving out the last copy of an even number. Word d holds binary digit d of each
/// count, which starts where a majority just overflows it.
template <std::size_t kDigits>
void vote(Slicer::Frames frames, std::size_t copies) {
  const std::size_t pairs = (copies - 1) / 2, majority = pairs + 1;
  const std::size_t start = (std::size_t{1} << kDigits) - majority;
  std::array<std::uint64_t, kDigits> start_digits{};
  for (std::size_t digit = 0; digit < kDigits; ++digit) start_digits[digit] = -((start >> digit) & 1);
  for (std::size_t frame = 0; frame < frames.count; ++frame) {
    const std::uint64_t* votes = frames.in + frame * copies;
    std::array<std::uint64_t, kDigits> digits = start_digits;
    std::uint64_t won = 0;
    const auto add = [&](std::uint64_t a, std::uint64_t b) {
      std::uint64_t carry = (a & b) | (digits[0] & (a ^ b));
      digits[0] ^= a ^ b;
      for (std::size_t digit = 1; digit < kDigits; ++digit)
        carry &= std::exchange(digits[digit], digits[digit] ^ carry);
      won |= carry;
    };
    add(votes[0], 0);
    for (std::size_t pair = 0; pair < pairs; ++pair) add(votes[2 * pair + 1], votes[2 * pair + 2]);
    frames.out[frame] = won;
    // A tie: the vote was as close as can be, and the copy left out is on the losing side.
    std::uint64_t tied = won ^ votes[copies - 1];
    for (const std::uint64_t digit : digits) tied &= won ^ digit;
    frames.flags[frame] = tied;
  }
}

void repeat_long(ConstBits info, std::size_t copies, Bits coded) {
  std::uint64_t before = 0;
  for (std::size_t frame = 0, first = 0; frame < info.size; ++frame, first += copies) {
    const std::uint64_t fill = -static_cast<std::uint64_t>(info[frame]);
    store_word(coded.data + first / 8, before ^ ((before ^ fill) << (first % 8)));
    for (std::size_t byte = 8; 8 * byte < copies + 7; byte += 8) store_word(coded.data + first / 8 + byte, fill);
    before = fill;
  }
}

void vote_long(ConstBits received, std::size_t copies, Decoded& out) {
  std::array<std::uint32_t, kMaxFieldBits> ones{};
  BitWriter info(out.info), flags(out.flags);
  for (std::size_t done = 0; done < out.info.size; done += ones.size()) {
    const std::size_t count = std::min(ones.size(), out.info.size - done);
    const ConstBits frames = received.slice(done * copies, count * copies);
    count_ones_in_runs(frames, copies, std::span(ones).first(count));
    std::uint64_t won = 0, tied = 0;
    for (std::size_t frame = count; frame-- > 0;) {
      const bool tie = 2 * ones[frame] == copies;
      won = 2 * won + static_cast<std::uint64_t>(tie ? !frames[(frame + 1) * copies - 1] : 2 * ones[frame] > copies);
      tied = 2 * tied + static_cast<std::uint64_t>(tie);
    }
    info.put(won, count);
    flags.put(tied, count);
  }
}

}  // namespace

void repeat_bits(ConstBits info, std::size_t copies, Bits coded, Slicer& slicer) {
  if (copies == 1) return copy_bits(info, 0, info.size, coded, 0);
  if (copies == 3) return triple_bits(info, coded);
  if (copies > kMaxSlicedCopies) return repeat_long(info, copies, coded);
  slicer.map(info, 1, coded, copies, [copies](Slicer::Frames frames) {
    // Four words at a time; those too many are overwritten by the next frame, or fall in the slack.
    for (std::size_t frame = 0; frame < frames.count; ++frame)
      for (std::size_t copy = 0; copy < copies; copy += 4)
        std::fill_n(frames.out + frame * copies + copy, 4, std::uint64_t{frames.in[frame]});
  });
}

void take_majorities(ConstBits received, std::size_t copies, Decoded& out, Slicer& slicer) {
  if (copies == 1) return copy_bits(received, 0, received.size, out.info, 0);
  if (copies == 3) return vote_on_triples(received, out.info);
  if (copies > kMaxSlicedCopies) return vote_long(received, copies, out);
  constexpr std::array kByDigits = {vote<1>, vote<2>, vote<3>, vote<4>, vote<5>, vote<6>};
  const auto count_votes = kByDigits[std::bit_width((copies - 1) / 4)];
  slicer.map(
      received, copies, out.info, 1, [=](Slicer::Frames frames) { count_votes(frames, copies); },
      copies % 2 == 0 ? out.flags : Bits{});
}

}  // namespace noisewire
