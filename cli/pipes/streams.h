#pragma once

#include <functional>
#include <span>

#include "common/bits/bits.h"

namespace noisewire {

/// Whatever standard input has, waiting only for the first byte. Empty at its end.
std::span<std::uint8_t> read_available(std::span<std::uint8_t> room);

/// As much as there is room for, unless the input ends first.
std::span<std::uint8_t> read_fully(std::span<std::uint8_t> room);

void write_output(std::span<const std::uint8_t> bytes);

/// A piece of standard input, with slack after it.
struct Piece {
  std::span<std::uint8_t> bytes;
  bool last = false;
};

/// Turns pieces into output, which is valid until its next call.
using PieceWorker = std::function<std::span<const std::uint8_t>(Piece)>;

/// Cuts standard input into pieces of `piece_bytes`, has one worker for each core transform them, and writes what they
/// return in order. The last piece has at least `last_bytes`, if the input has, and may be longer than the others.
void transform_input(std::size_t piece_bytes, std::size_t last_bytes, std::size_t threads,
                     const std::function<PieceWorker()>& make_worker);

}  // namespace noisewire
