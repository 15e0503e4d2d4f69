#pragma once

#include <map>
#include <mutex>

#include "common/measure/glimpse.h"
#include "common/measure/point.h"
#include "common/picture/picture.h"

namespace noisewire {

/// Lays a batch's raw errors over its information bits: bit i takes the error of use floor(i n / k). That keeps the
/// rate and the places of errors, whether or not the code has the data among its bits. One per thread.
class ErrorOverlay {
 public:
  ErrorOverlay(const Code& code, const ChannelModel& channel) : channel_(channel), encoder_(code.make_encoder()) {}

  /// Valid until the next call.
  ConstBits over(ConstBits clean, Observations seen);

 private:
  const ChannelModel& channel_;
  std::unique_ptr<Encoder> encoder_;
  BitBuffer errors_, decisions_, overlaid_;
};

/// Gathers the glimpse of one file from its chunks, in any order and from any thread.
class Glimpser {
 public:
  using Bytes = std::span<const std::uint8_t>;

  explicit Glimpser(const std::optional<PictureFormat>& picture);

  /// Whether the chunk at `offset` could be shown.
  bool wants(std::uint64_t offset, bool damaged);
  void take(std::uint64_t offset, Bytes sent, Bytes undecoded, Bytes decoded);
  /// `decoded` is the picture that arrived, if the file is one.
  Glimpse glimpse(const std::optional<Picture>& decoded);

 private:
  std::optional<Picture> sent_, undecoded_;
  std::mutex mutex_;
  std::map<std::uint64_t, Passage> passages_;
};

}  // namespace noisewire
