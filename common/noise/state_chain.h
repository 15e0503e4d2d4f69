#pragma once

#include "common/noise/channel_model.h"
#include "common/random/biased_bits.h"

namespace noisewire {

/// The hidden state of a two-state channel, for any segment of an unbroken stream.
///
/// After each use the state is either forced, to bad or to good, or left alone. Left alone it stays, or, in a chain
/// that changes state more often than not, it alternates. The forcing is independent from use to use, so a segment's
/// first state follows from the last segment before it that has any.
class StateChain {
 public:
  explicit StateChain(const ErrorChain& chain);

  /// Draws the states of one segment. Returns that segment's generator, for drawing what depends on them.
  Generator draw(const Key& key, std::uint64_t segment);

  /// Copies bits of `from` to `to` at the uses of the segment last drawn that are in the bad state.
  void replace_where_bad(const BiasedBits::Sheet& from, BiasedBits::Sheet& to) const;

 private:
  /// The states in which a segment starts and ends.
  struct Ends {
    Key key;
    std::uint64_t segment = 0;
    bool starts_bad = false, ends_bad = false;
  };

  Generator draw_forcing(const Key& key, std::uint64_t segment);
  bool starts_bad(const Key& key, std::uint64_t segment);
  /// Turns the forcing into states, and returns the state after the last use.
  bool follow(bool from_bad);

  double bad_share_;
  bool alternates_, ever_forced_;
  BiasedBits force_bad_, force_good_;  ///< Where both strike, bad wins.
  BiasedBits::Sheet forced_bad_;
  BiasedBits::Sheet states_;  ///< Holds the uses forced to good until `follow` runs.
  Buffer<std::uint16_t> darts_;
  std::optional<Ends> last_;  ///< Spares a stream that moves forward from looking back further.
};

}  // namespace noisewire
