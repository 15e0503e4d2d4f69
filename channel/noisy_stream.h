#pragma once

#include "common/app/arguments.h"
#include "common/noise/catalogue.h"

namespace noisewire {

/// One unbroken channel, met by bits as they come. The noise depends on their offset, never on how they are cut.
class NoisyStream {
 public:
  /// The channel must outlive it.
  NoisyStream(const ChannelModel& channel, const Key& key)
      : channel_(channel), key_(key), noise_(channel.make_noise()) {}

  /// Valid until the next call. Throws Failure at the end of a recorded channel.
  Observations pass(ConstBits sent);
  /// Replaces users' bytes, which have slack after them, with what arrives, taken at face value. Returns the flips.
  std::uint64_t pass_in_place(std::span<std::uint8_t> bytes);

  std::uint64_t uses() const { return uses_; }
  std::uint64_t errors() const { return errors_; }

 private:
  const ChannelModel& channel_;
  Key key_;
  std::unique_ptr<NoiseSource> noise_;
  Buffer<std::uint8_t> observed_;
  BitBuffer decided_;
  std::uint64_t uses_ = 0, errors_ = 0;
};

/// `--seed`, or else a fresh one, which is logged: two channels in a row with one seed would cancel.
std::uint64_t given_or_fresh_seed(const Arguments& arguments);

}  // namespace noisewire
