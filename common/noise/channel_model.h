#pragma once

#include <memory>
#include <optional>

#include "common/bits/bits.h"
#include "common/noise/observations.h"
#include "common/random/key.h"

namespace noisewire {

/// The law of the errors in a receiver's bit-by-bit decisions, as a stationary chain of two states. A channel
/// without memory has `good == bad`.
struct ErrorChain {
  double to_bad = 0.5, to_good = 0.5;  ///< Chance of changing state at each use.
  double good = 0, bad = 0;            ///< Chance of an error in each state.

  double bad_share() const { return to_bad / (to_bad + to_good); }
  double error_rate() const { return memoryless() ? good : good * (1 - bad_share()) + bad * bad_share(); }
  bool memoryless() const { return good == bad; }
};

/// BPSK through Gaussian noise, rounded to samples.
struct GaussianLaw {
  double sigma = 0;  ///< Of the noise, for symbols at +1 and -1.
  double step = 0;   ///< Between sample values.
};

/// Draws a channel's noise. It owns its scratch space; make one per thread.
class NoiseSource {
 public:
  virtual ~NoiseSource() = default;

  /// Sends `sent` as uses `first_use` onward of the one unbroken channel that `key` names, which starts in its
  /// stationary state. The noise on a use never depends on how the stream is cut into calls.
  /// Returns the raw errors: uses whose observation, taken at face value, differs from the bit sent.
  virtual std::uint64_t transmit(const Key& key, std::uint64_t first_use, ConstBits sent, Observations out) = 0;
};

/// A channel with all its parameters settled. Immutable, and cheap to make: tables are built on first use.
class ChannelModel {
 public:
  virtual ~ChannelModel() = default;

  // The channel's side.
  virtual Observations::Kind output() const = 0;
  /// The source refers to this model, which must outlive it.
  virtual std::unique_ptr<NoiseSource> make_noise() const = 0;

  // The receiver's side.
  /// The likelier value of each bit on its own. Returns the observations themselves where they are that already;
  /// otherwise it writes to `scratch`.
  virtual ConstBits decide(Observations seen, Bits scratch) const = 0;
  /// The LLR of each bit on its own, written to `scratch`.
  virtual Llrs weigh(Observations seen, std::span<std::int16_t> scratch) const = 0;

  // Theory. Capacities are in bits per use.
  virtual double capacity() const = 0;
  /// What is left to a receiver that ignores the channel's memory.
  virtual double interleaved_capacity() const { return capacity(); }
  /// The law of the errors that `decide` makes.
  virtual ErrorChain error_chain() const = 0;
  virtual std::optional<GaussianLaw> gaussian_law() const { return std::nullopt; }
};

}  // namespace noisewire
