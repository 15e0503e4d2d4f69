#include "common/codes/reordering.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "common/bits/transpose.h"
#include "common/random/generator.h"

namespace noisewire {
namespace {

constexpr std::size_t kLeastSources = 256, kMaxSymbolBits = 16;
/// Sliced runs take a word for each of their bits, and should stay in the second-level cache.
constexpr std::size_t kMaxSlicedLength = std::size_t{1} << 16;

template <typename T>
void gather(std::span<const std::uint32_t> sources, std::span<const T> in, T* __restrict out) {
  for (std::size_t first = 0; first < in.size(); first += sources.size()) {
    const std::size_t count = std::min(sources.size(), in.size() - first);
    const T* from = in.data() + first;
#pragma GCC unroll 8
    for (std::size_t at = 0; at < count; ++at) out[first + at] = from[sources[at]];
  }
}

void gather_bits(std::span<const std::uint32_t> sources, ConstBits in, Bits out) {
  BitWriter writer(out);
  for (std::size_t first = 0; first < in.size; first += sources.size()) {
    const std::size_t end = std::min(sources.size(), in.size - first);
    for (std::size_t done = 0; done < end; done += kMaxFieldBits) {
      const std::size_t count = std::min(kMaxFieldBits, end - done);
      std::uint64_t field = 0;
      for (std::size_t at = count; at-- > 0;) field = 2 * field + (in[first + sources[done + at]] ? 1 : 0);
      writer.put(field, count);
    }
  }
}

/// Visits the first bit of each symbol among `bits` bits, in their new order.
void visit_symbols(std::span<const std::uint32_t> sources, std::size_t symbol_bits, std::size_t bits, auto visit) {
  for (std::size_t first = 0; first < bits; first += sources.size() * symbol_bits)
    for (const std::uint32_t source : sources) visit(first + source * symbol_bits);
}

}  // namespace

Reordering::Reordering(std::size_t length, std::size_t rows, std::size_t symbol_bits,
                       std::function<Sources()> of_one_run)
    : length_(length), rows_(rows), symbol_bits_(symbol_bits), sources_([length, build = std::move(of_one_run)] {
        Sources sources = build();
        sources.resize(divide_up(kLeastSources, length) * length);
        for (std::size_t at = length; at < sources.size(); ++at) sources[at] = sources[at - length] + length;
        return sources;
      }) {}

Reordering Reordering::by_columns(std::size_t rows, std::size_t columns, Direction direction, std::size_t symbol_bits) {
  if (direction == kBack) std::swap(rows, columns);
  return {rows * columns, rows, symbol_bits, [=] {
            Sources sources(rows * columns);
            for (std::size_t at = 0; at < sources.size(); ++at) sources[at] = at % rows * columns + at / rows;
            return sources;
          }};
}

Reordering Reordering::shuffled(std::size_t length, Direction direction, std::size_t symbol_bits) {
  return {length, 0, symbol_bits, [=] {
            Sources sources(length);
            std::iota(sources.begin(), sources.end(), 0);
            Dice dice(Key(length).child("interleave"));
            for (std::size_t left = length; left > 1; --left) std::swap(sources[left - 1], sources[dice.below(left)]);
            if (direction == kForward) return sources;
            Sources inverse(length);
            for (std::size_t at = 0; at < length; ++at) inverse[sources[at]] = at;
            return inverse;
          }};
}

void Reordering::apply(ConstBits in, Bits out, Slicer& slicer) const {
  if (const std::size_t bits = symbol_bits_; bits > 1) {
    BitWriter writer(out);
    return visit_symbols(sources(), bits, in.size,
                         [&](std::size_t at) { writer.put(in.from(at) & low_bits(bits), bits); });
  }
  // Slicing costs the same for one run as for 64, so it takes a good many to beat a direct transposition.
  const std::size_t runs = in.size / length_;
  const std::size_t least_runs = rows_ == 0 ? 2 : std::min({rows_, length_ / rows_, kSlicedRows}) / 2;
  if (length_ <= kMaxSlicedLength && runs >= least_runs) {
    const Sources& sources = *sources_;
    return slicer.map(in, length_, out, length_, [&](Slicer::Frames frames) {
      gather<std::uint64_t>(sources, {frames.in, frames.count * length_}, frames.out);
    });
  }
  if (rows_ == 0) return gather_bits(*sources_, in, out);
  slicer.transpose(in, rows_, length_ / rows_, out);
}

void Reordering::apply(std::span<const std::int16_t> in, std::span<std::int16_t> out) const {
  if (const std::size_t bits = symbol_bits_; bits > 1) {
    // A copy of fixed size needs no call; what it takes too many is overwritten next, or falls in the slack.
    std::int16_t* to = out.data();
    return visit_symbols(sources(), bits, in.size(), [&](std::size_t at) {
      std::memcpy(std::exchange(to, to + bits), &in[at], kMaxSymbolBits * sizeof *to);
    });
  }
  // Transposition goes by squares of 8 by 8 values, which a tiny matrix leaves mostly empty.
  if (rows_ == 0 || length_ < 32) return gather<std::int16_t>(*sources_, in, out.data());
  transpose_values(in, rows_, length_ / rows_, out.data());
}

}  // namespace noisewire
