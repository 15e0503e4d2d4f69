#pragma once

#include <string>
#include <string_view>

#include "common/noise/channel_model.h"

namespace noisewire::polar {

/// The channel that a polar code is built for. Its text settles the frozen set, given n and the count of free bits.
struct Design {
  enum Family { kAwgn, kBsc, kBec };

  Family family = kAwgn;
  double value = 0;  ///< Eb/N0 in dB, or the chance of a flip or an erasure.

  /// From `awgn:2.5`, `bsc:0.05`, `bec:0.3`, or a bare Eb/N0. Throws BadInput.
  static Design parse(std::string_view text);
  /// The design of the same kind and capacity as `channel`, rounded to a few digits, for a code of this rate.
  static Design suited_to(const ChannelModel& channel, double rate);

  std::string text() const;
};

}  // namespace noisewire::polar
