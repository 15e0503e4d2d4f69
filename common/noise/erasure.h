#pragma once

#include "common/noise/catalogue.h"
#include "common/support/lazy.h"

namespace noisewire {

/// What all channels that erase bits have in common: a receiver's view of them. A hard decoder gets the toss of a coin
/// for each erased bit, and so meets a channel that flips half as many.
class ErasureChannel : public ChannelModel {
 public:
  explicit ErasureChannel(const ErrorChain& erasures) : erasures_([erasures] { return erasures; }) {}
  explicit ErasureChannel(std::function<ErrorChain()> find_erasures) : erasures_(std::move(find_erasures)) {}

  Observations::Kind output() const final { return Observations::kErasableBits; }
  ConstBits decide(Observations seen, Bits /*scratch*/) const final { return seen.bits(); }
  Llrs weigh(Observations seen, std::span<std::int16_t> scratch) const final;
  /// The receiver sees every erasure, so memory neither adds to this nor takes from it.
  double capacity() const final { return 1 - raw_error_rate(); }
  ErrorChain error_chain() const final {
    return {erasures_->to_bad, erasures_->to_good, erasures_->good / 2, erasures_->bad / 2};
  }
  std::optional<ErrorChain> erasure_chain() const final { return *erasures_; }
  double raw_error_rate() const final { return erasures_->error_rate(); }

 protected:
  const ErrorChain& erasures() const { return *erasures_; }

 private:
  Lazy<ErrorChain> erasures_;
};

/// The binary erasure channel: each bit is erased on its own with chance `erasure`.
std::shared_ptr<const ChannelModel> make_bec(double erasure);

ChannelEntry bec_entry();

}  // namespace noisewire
