#pragma once

// The compact forms of what travels clean. docs/compression.md gives the formats.

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace noisewire {

/// A number for each byte value; 0 for a byte that does not occur.
using ByteTable = std::array<std::uint32_t, 256>;

std::string write_codebook(const ByteTable& table);
/// Throws BadInput unless this is a codebook with no entry above `max`.
ByteTable read_codebook(std::string_view codebook, std::uint32_t max);

std::string write_index(std::span<const std::uint32_t> sizes);
/// Throws BadInput unless this is an index of `count` sizes, none above `max`.
std::vector<std::uint32_t> read_index(std::string_view index, std::size_t count, std::uint32_t max);

}  // namespace noisewire
