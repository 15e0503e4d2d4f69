#pragma once

#include <optional>
#include <string>

namespace noisewire {

/// What `noisewire theory` is asked.
struct TheoryQuestion {
  std::string channel;
  std::optional<std::string> code;
  std::optional<double> rate;  ///< For limits without naming a code.
  std::optional<std::uint64_t> length;
  double fer = 0;
};

/// Its answer, under the names that its JSON has.
struct TheoryResult {
  std::string channel;
  double capacity = 0, capacity_interleaved = 0, raw_error_rate = 0;
  std::optional<double> ebn0, esn0, capacity_uniform;
  std::optional<std::string> capacity_basis;

  std::optional<std::string> code;
  std::optional<double> rate, share_of_capacity, ber_floor, ber, fer;
  std::string limit_key;
  std::optional<double> limit, limit_ebn0;

  std::optional<std::uint64_t> length;
  std::optional<double> target_fer, converse_bits, normal_bits, achievable_bits;
};

/// Throws BadInput.
TheoryResult answer(const TheoryQuestion& question);

std::string to_table(const TheoryResult& result);
std::string to_json(TheoryResult result);

}  // namespace noisewire
