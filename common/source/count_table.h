#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "common/compression/source_coder.h"

namespace noisewire {

/// How often each symbol of an alphabet occurs.
struct CountTable {
  std::vector<std::string> labels;
  std::vector<std::uint64_t> counts;
};

CountTable table_of_bytes(const ByteCounts& counts);

/// Reads a list of counts, or a table of them with labels or headings. Symbols without labels are numbered from 1.
/// Throws BadInput where a number could be read in two ways.
CountTable parse_count_table(std::string_view text);
CountTable read_count_table(const std::filesystem::path& path);

}  // namespace noisewire
