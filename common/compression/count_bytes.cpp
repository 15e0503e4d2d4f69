#include <algorithm>

#include "common/compression/source_coder.h"

namespace noisewire {
namespace {

/// Neighbouring bytes go to different tables, so that in a run no increment waits for the one before.
constexpr std::size_t kTables = 16;
/// Longer than 256, or one byte's counters would lie a multiple of 4 KiB apart, which processors take for a clash.
constexpr std::size_t kTableSize = 256 + 8;
constexpr std::size_t kBytesBeforeOverflow = std::size_t{1} << 31;

void count_whole_rows(std::span<const std::uint8_t> bytes, ByteCounts& counts) {
  std::array<std::array<std::uint32_t, kTableSize>, kTables> tables{};
  for (std::size_t at = 0; at < bytes.size(); at += kTables) {
#pragma GCC unroll 16
    for (std::size_t table = 0; table < kTables; ++table) ++tables[table][bytes[at + table]];
  }
  for (const auto& table : tables)
    for (std::size_t byte = 0; byte < counts.size(); ++byte) counts[byte] += table[byte];
}

}  // namespace

void count_bytes(std::span<const std::uint8_t> bytes, ByteCounts& counts) {
  while (bytes.size() >= kTables) {
    const std::size_t size = std::min(bytes.size() - bytes.size() % kTables, kBytesBeforeOverflow);
    count_whole_rows(bytes.first(size), counts);
    bytes = bytes.subspan(size);
  }
  for (const std::uint8_t byte : bytes) ++counts[byte];
}

}  // namespace noisewire
