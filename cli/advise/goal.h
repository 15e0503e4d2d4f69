#pragma once

#include <optional>
#include <string>

#include "report/results.h"

namespace noisewire::advise {

/// What a code must achieve, and what may be spent on showing that it does.
struct Goal {
  enum Measure { kBer, kFer, kPacketLoss };

  std::string channel;
  Measure measure = kBer;
  double target = 0;
  std::uint64_t packet_bytes = 0;
  std::uint64_t max_delay = 0;  ///< Channel bits in a block.
  std::uint64_t budget = 0;     ///< The most channel bits in one run.
  std::uint64_t seed = 1;

  const char* name() const { return measure == kBer ? "BER" : measure == kFer ? "FER" : "packet loss"; }

  /// The information bits that are wrong or right together.
  std::uint64_t unit_bits(const Shape& shape) const {
    return measure == kBer ? 1 : measure == kFer ? shape.k : 8 * packet_bytes;
  }

  const Estimate& estimate_in(const PointResult& point) const {
    return measure == kBer ? point.ber : measure == kFer ? point.fer : point.packet_loss.value();
  }
};

}  // namespace noisewire::advise
