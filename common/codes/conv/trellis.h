#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace noisewire::conv {

inline constexpr std::size_t kMinConstraint = 3, kMaxConstraint = 9, kMaxPolynomials = 8;

/// An encoder, as a graph. A branch is the whole shift register, with the newest input in its highest bit. It leaves
/// the state `branch % states()` for the state `branch / 2`.
struct Trellis {
  std::vector<std::uint32_t> polynomials;
  /// For each step of the puncturing's period, the outputs that are sent: bit i for polynomial i.
  std::vector<std::uint32_t> sent;
  /// The inputs that a state remembers: the constraint length, less one.
  std::size_t memory = 0;

  std::size_t states() const { return std::size_t{1} << memory; }
  std::size_t period() const { return sent.size(); }
  /// Bit i is that of polynomial i, sent or not.
  std::uint32_t outputs(std::size_t branch) const;
  /// The channel bits of the first `steps` steps.
  std::size_t sent_bits(std::size_t steps) const;

  /// The fewest ones that any data but zeros send.
  std::size_t free_distance() const;
  /// Whether data with endless ones can send only zeros, so that a few flips can cause any number of errors.
  bool catastrophic() const;
};

}  // namespace noisewire::conv
