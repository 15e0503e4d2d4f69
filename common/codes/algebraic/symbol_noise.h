#pragma once

#include <optional>

#include "common/codes/error_counts.h"

namespace noisewire::algebraic {

/// A channel as the symbols of one frame meet it.
struct SymbolNoise {
  ErrorChain chain;
  std::size_t symbol_bits = 1;
  std::optional<ErrorChain> between;  ///< One step of it crosses the other frames' bits between two symbols.

  SymbolNoise(const ErrorChain& of, std::size_t bits, std::size_t spacing) : chain(of), symbol_bits(bits) {
    if (spacing > 1) between = spaced(chain, (spacing - 1) * bits);
  }

  /// From the end of one symbol to the start of the next.
  StateChances to_next(const StateChances& chances) const {
    return between ? after_bit(*between, chances, chances) : chances;
  }
};

}  // namespace noisewire::algebraic
