#include "common/compression/side_information.h"

#include <algorithm>
#include <bit>

#include "common/bits/bits.h"
#include "common/support/errors.h"

namespace noisewire {
namespace {

/// No number is wider than this, and so none takes more than a word.
constexpr std::size_t kMaxNumberBits = 24;

/// Writes Exp-Golomb numbers: one of order k takes k + 1 bits if it is below 2^k, and two more for each doubling.
class NumberWriter {
 public:
  explicit NumberWriter(std::size_t most_numbers) : out_(space_.take(64 * most_numbers)), writer_(out_) {}

  void number(std::uint32_t value, std::size_t order = 0) {
    const std::uint64_t raised = value + (std::uint64_t{1} << order);
    const std::size_t width = std::bit_width(raised) - 1, zeros = width - order;
    writer_.put((((raised & low_bits(width)) << 1) | 1) << zeros, zeros + 1 + width);
    bits_ += zeros + 1 + width;
  }

  /// Neighbours are alike, so each value goes as the step from the last: 0, -1, 1, -2 become 0, 1, 2, 3.
  void series(std::span<const std::uint32_t> values) {
    if (values.empty()) return;
    std::vector<std::uint32_t> steps;
    std::size_t widths = 0;
    std::uint32_t last = 0;
    for (const std::uint32_t value : values) {
      steps.push_back(value >= last ? 2 * (value - last) : 2 * (last - value) - 1);
      widths += std::bit_width(steps.back());
      last = value;
    }
    const std::size_t order = widths / values.size();
    number(order);
    for (const std::uint32_t step : steps) number(step, order);
  }

  std::string bytes() const { return {out_.data, out_.data + bytes_for(bits_)}; }

 private:
  BitBuffer space_;
  Bits out_;
  BitWriter writer_;
  std::size_t bits_ = 0;
};

class NumberReader {
 public:
  NumberReader(std::string_view bytes, std::string_view name) : bytes_(bytes), name_(name) {}

  std::uint32_t number(std::uint32_t max, std::size_t order = 0) {
    const std::uint64_t ahead = peek();
    const std::size_t zeros = std::countr_zero(ahead), width = zeros + order;
    require(width <= kMaxNumberBits);
    at_ += zeros + 1 + width;
    const std::uint64_t value = ((ahead >> (zeros + 1)) & low_bits(width)) + low_bits(width) - low_bits(order);
    require(at_ <= 8 * bytes_.size() && value <= max);
    return value;
  }

  std::vector<std::uint32_t> series(std::size_t count, std::uint32_t max) {
    std::vector<std::uint32_t> values(count);
    const std::size_t order = count > 0 ? number(kMaxNumberBits) : 0;
    std::uint32_t last = 0;
    for (std::uint32_t& value : values) {
      const std::uint32_t step = number(2 * max, order);
      last = value = step % 2 == 0 ? last + step / 2 : last - (step + 1) / 2;
      require(value <= max);
    }
    return values;
  }

  void require_end() const { require(bytes_for(at_) == bytes_.size()); }

  void require(bool holds) const {
    if (!holds) throw BadInput("the {} of the compressed data is malformed", name_);
  }

 private:
  std::uint64_t peek() const {
    std::uint64_t word = 0;
    bytes_.copy(reinterpret_cast<char*>(&word), sizeof word, at_ / 8);
    return word >> (at_ % 8);
  }

  std::string_view bytes_, name_;
  std::size_t at_ = 0;
};

}  // namespace

std::string write_codebook(const ByteTable& table) {
  std::vector<std::uint32_t> entries;
  std::ranges::remove_copy(table, std::back_inserter(entries), 0U);
  NumberWriter writer(2 * entries.size() + 2);
  writer.number(entries.size());
  std::uint32_t skipped = 0;
  for (const std::uint32_t entry : table) {
    if (entry > 0) writer.number(skipped);
    skipped = entry > 0 ? 0 : skipped + 1;
  }
  writer.series(entries);
  return writer.bytes();
}

ByteTable read_codebook(std::string_view codebook, std::uint32_t max) {
  NumberReader reader(codebook, "codebook");
  ByteTable table{};
  std::vector<std::size_t> bytes(reader.number(table.size()));
  std::size_t next = 0;
  for (std::size_t& byte : bytes) {
    byte = next + reader.number(table.size());
    reader.require(byte < table.size());
    next = byte + 1;
  }
  const std::vector<std::uint32_t> entries = reader.series(bytes.size(), max);
  reader.require_end();
  for (std::size_t at = 0; at < bytes.size(); ++at) table[bytes[at]] = entries[at];
  return table;
}

std::string write_index(std::span<const std::uint32_t> sizes) {
  NumberWriter writer(sizes.size() + 1);
  writer.series(sizes);
  return writer.bytes();
}

std::vector<std::uint32_t> read_index(std::string_view index, std::size_t count, std::uint32_t max) {
  NumberReader reader(index, "index");
  std::vector<std::uint32_t> sizes = reader.series(count, max);
  reader.require_end();
  return sizes;
}

}  // namespace noisewire
