#pragma once

#include "common/codes/catalogue.h"

namespace noisewire {

// Codes whose work is done by someone else's functions or programs, which see one bit or one LLR per element.

using PlainEncode = std::function<void(std::span<const std::uint8_t> info, std::span<std::uint8_t> coded)>;
/// `flags` has an element per frame, zero on entry.
using PlainDecode =
    std::function<void(std::span<const float> llrs, std::span<std::uint8_t> info, std::span<std::uint8_t> flags)>;

/// Each is called once for each thread, and may be empty.
struct ForeignParts {
  std::function<PlainEncode()> make_encode;
  std::function<PlainDecode()> make_decode;
};

/// A code with these parts, and the encoder of `base` if they have none. It has no formulas. `base` may be null.
std::shared_ptr<const Code> make_foreign_code(const Shape& shape, std::shared_ptr<const Code> base, ForeignParts parts);

/// `custom:n=N,k=K`: sizes alone, for a code that a user's programs encode and decode.
CodeEntry custom_entry();
/// `CODE+external`: marks a point as decoded by a user's program.
CodeEntry external_entry();

}  // namespace noisewire
