#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace noisewire {

/// A parity-check matrix in MacKay's alist format, padded with zeros. Each check lists its columns, counted from 0.
std::string format_alist(std::size_t columns, const std::vector<std::vector<std::uint32_t>>& checks);

/// One number a line.
std::string format_indices(std::span<const std::uint32_t> indices);

}  // namespace noisewire
