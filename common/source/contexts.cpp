#include "common/source/contexts.h"

#include <algorithm>
#include <cmath>

namespace noisewire {
namespace {

double times_its_log(std::uint64_t count) { return count == 0 ? 0 : count * std::log2(count); }

}  // namespace

void ContextCounts::add(std::span<const std::uint8_t> bytes, bool follows_on) {
  const std::size_t mask = rows_.size() - 1, skipped = follows_on ? 0 : std::min(order_, bytes.size());
  std::size_t context = context_;
  for (const std::uint8_t byte : bytes.first(skipped)) context = (context << 8 | byte) & mask;
  for (const std::uint8_t byte : bytes.subspan(skipped)) {
    std::unique_ptr<Row>& row = rows_[context];
    if (!row) row = std::make_unique<Row>();
    ++(*row)[byte];
    context = (context << 8 | byte) & mask;
  }
  context_ = context;
}

ContextEntropy ContextCounts::entropy() const {
  // Millions of cells hold small counts, whose logarithms are taken once.
  std::array<double, 256> small{};
  for (std::size_t count = 0; count < small.size(); ++count) small[count] = times_its_log(count);

  double bits = 0;
  std::uint64_t total = 0, seen_once = 0;
  for (const std::unique_ptr<Row>& row : rows_) {
    if (!row) continue;
    std::uint64_t row_total = 0;
    double row_sum = 0;
    for (const std::uint32_t count : *row) {
      row_total += count;
      seen_once += count == 1 ? 1 : 0;
      row_sum += count < small.size() ? small[count] : times_its_log(count);
    }
    bits += times_its_log(row_total) - row_sum;
    total += row_total;
  }
  const double bytes = std::max<double>(total, 1);
  return {order_, bits / bytes, static_cast<double>(seen_once) / bytes};
}

}  // namespace noisewire
