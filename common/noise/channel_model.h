#pragma once

#include <algorithm>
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
  /// The uses over which errors stay correlated: the time in which the chain forgets its state. It is 0 without
  /// memory, and finite even for a chain that alternates for ever.
  double memory() const {
    constexpr double kLongest = 1e18;
    const double change = to_bad + to_good;
    return memoryless() ? 0 : 1 / std::max(std::min(change, 2 - change), 1 / kLongest);
  }
};

/// BPSK through Gaussian noise, rounded to samples.
struct GaussianLaw {
  double sigma = 0;  ///< Of the noise, for symbols at +1 and -1.
  double step = 0;   ///< Between sample values.

  std::int8_t sample_near(double value) const;
};

/// Signal to noise, in dB.
struct SignalToNoise {
  double esn0 = 0;
  std::optional<double> ebn0;  ///< Known only with a code's rate.
};

/// What a channel's capacity and error chain rest on. Only a formula yields exact error rates, or contradicts a run.
enum class Basis {
  kFormula,
  kFitted,    ///< A model fitted to a recording.
  kMeasured,  ///< A sample of the channel's own noise.
};

/// Draws a channel's noise. It owns its scratch space; make one per thread.
class NoiseSource {
 public:
  virtual ~NoiseSource() = default;

  /// Sends `sent` as uses `first_use` onward of the one unbroken channel that `key` names, which starts in its
  /// stationary state. The noise on a use never depends on how the stream is cut into calls.
  /// Where observations are bits, `out` may be the same memory as `sent`.
  /// Returns the raw errors: uses whose observation, taken at face value, differs from the bit sent. An
  /// erasure always does.
  virtual std::uint64_t transmit(const Key& key, std::uint64_t first_use, ConstBits sent, Observations out) = 0;
};

/// Noise from a harsher law than the channel's own, for importance sampling.
class TiltedNoise : public virtual NoiseSource {
 public:
  /// For each frame, ln P_true(seen | sent) / P_tilted(seen | sent); minus infinity where the true channel could not
  /// have done it. `out` has an element per frame.
  virtual void log_weights(ConstBits sent, Observations seen, std::size_t frame_bits, std::span<double> out) = 0;
  /// Promises that the decoder sees only each sample's sign, so that weights may leave out the rest and vary less.
  virtual void weigh_signs_only() {}
};

/// A channel with all its parameters settled. Immutable, and cheap to make: tables are built on first use.
class ChannelModel {
 public:
  virtual ~ChannelModel() = default;

  // The channel's side.
  virtual Observations::Kind output() const = 0;
  /// The source refers to this model, which must outlive it.
  virtual std::unique_ptr<NoiseSource> make_noise() const = 0;
  /// `tilt` runs from 0, the true law, to 1, a useless channel, and scales the mean LLR of a sample, or the LLR of a
  /// bit, by 1 - tilt. Observations keep their format and step. Null for a channel with memory.
  virtual std::unique_ptr<TiltedNoise> make_tilted_noise(double /*tilt*/) const { return nullptr; }
  /// The uses in a recorded channel, which a run must not exceed. Its noise depends on `first_use` and not on the key.
  virtual std::optional<std::uint64_t> length() const { return std::nullopt; }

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
  /// What equally likely inputs allow, as every code here sends. It is less only on a lopsided channel.
  virtual double uniform_capacity() const { return capacity(); }
  virtual Basis basis() const { return Basis::kFormula; }

  /// The law of the errors that `decide` makes on random bits. It may be approximate: formulas use `exact_errors`.
  virtual ErrorChain error_chain() const = 0;
  /// The same law, if it holds exactly and whatever is sent.
  std::optional<ErrorChain> exact_errors() const {
    return basis() == Basis::kFormula && !drop_chance() ? std::optional(error_chain()) : std::nullopt;
  }
  /// The law of the erasures, where the output is `kErasableBits`. Bits that are not erased are right.
  virtual std::optional<ErrorChain> erasure_chain() const { return std::nullopt; }
  /// On a lopsided channel, which never harms a 0: the chance that a 1 turns into 0.
  virtual std::optional<double> drop_chance() const { return std::nullopt; }
  virtual std::optional<GaussianLaw> gaussian_law() const { return std::nullopt; }
  /// Where each use fades on its own by Rayleigh's law: the mean Es/N0, as a ratio.
  virtual std::optional<double> fading_snr() const { return std::nullopt; }

  // For reports.
  /// The expected share of raw errors, as `transmit` counts them. Unlike that of `error_chain`, it may exceed 1/2.
  virtual double raw_error_rate() const { return error_chain().error_rate(); }
  virtual std::optional<SignalToNoise> signal_to_noise() const { return std::nullopt; }
};

}  // namespace noisewire
