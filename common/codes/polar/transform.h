#pragma once

#include <cstdint>
#include <span>

namespace noisewire::polar {

/// Applies the polar transform to each frame of `n` bits in `words`, keeps the bits that are set in `kept`, and applies
/// it again. The count of words is a multiple of 8.
void transform_twice(std::span<std::uint64_t> words, std::size_t n, const std::uint64_t* kept);

}  // namespace noisewire::polar
