#pragma once

#include <string>
#include <string_view>

#include "common/noise/channel_model.h"

namespace noisewire::polar {

/// The channel that a polar code is built for. Its text settles the frozen set, given n, k and the CRC.
struct Design {
  enum Family { kAwgn, kBsc, kBec };

  Family family = kAwgn;
  double value = 0;  ///< Eb/N0 in dB, or the chance of a flip or an erasure.

  /// From `awgn:2.5`, `bsc:0.05`, `bec:0.3`, or a bare Eb/N0. Throws BadInput.
  static Design parse(std::string_view text);
  /// The design of the same kind and capacity as `channel`, rounded to a few digits, for a code of this rate.
  static Design suited_to(const ChannelModel& channel, double rate);
  /// For the outer code of a chain, whose inner decoder's error rate is not known: flips that take half of the capacity
  /// that this rate can spare.
  static Design for_outer_code(double rate);

  std::string text() const;
};

}  // namespace noisewire::polar
