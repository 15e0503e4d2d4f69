#pragma once

#include <optional>
#include <string>

#include "common/codes/code.h"
#include "common/measure/batch_plan.h"
#include "common/picture/picture_format.h"
#include "common/spec/params.h"

namespace noisewire {

/// Goes up whenever a change alters the counts that a seed gives, so that saved runs are never mixed across it.
inline constexpr int kSimulationRevision = 1;

inline constexpr std::uint64_t kMaxPacketBytes = std::uint64_t{1} << 30;

/// Assumed in place of a channel by a receiver that starts knowing nothing.
inline constexpr std::string_view kLearn = "learn";

/// What travels clean ahead of a file.
struct FileHeader {
  std::uint64_t bytes = 0;
  std::string compression;
  std::string codebook;
  std::uint64_t identity = 0;            ///< Lets a receiver on the same host see that its output is the input.
  std::optional<PictureFormat> picture;  ///< Present where the bytes are a picture's pixels.
  bool wants_glimpse = false;

  bool operator==(const FileHeader&) const = default;
};

/// One code on one channel: all that decides its counts, as it travels between processes.
struct PointSpec {
  std::string code, channel;  ///< In full.
  std::string assume;         ///< What the receiver believes: a channel in full, `kLearn`, or nothing for the truth.
  Shape shape;
  Attachments attachments;
  std::uint64_t seed = 1;
  std::uint64_t packet_bytes = 0;
  bool detail = false;             ///< Asks for a `Detail`, which changes no count.
  std::optional<double> tilt;      ///< How much harsher the noise is made, for importance sampling.
  bool signs_only = false;         ///< With a tilt: the decoder takes hard decisions.
  std::optional<FileHeader> file;  ///< Absent for random data.

  bool learns() const { return assume == kLearn; }
  /// As results record it.
  const std::string& assumption() const { return assume.empty() ? channel : assume; }

  bool operator==(const PointSpec&) const = default;
};

/// Completes a code and a channel as typed. Each needs the other: Eb/N0 the rate, and a decoder its channel,
/// which is the assumed one.
PointSpec specify_point(std::string_view code, std::string_view channel, std::string_view assume = {});

/// A point ready to run, short of its code, which the channel's process never makes.
struct Point {
  /// Checks everything, since the spec may come from a peer. Throws BadInput.
  explicit Point(PointSpec given);

  Made<Code> make_code() const;
  /// Throws BadInput if the channel is a trace that ends before this batch does.
  void check_room_for(std::uint64_t batch, std::uint64_t blocks) const;
  /// The data of a measurement's batch.
  void draw_data(std::uint64_t batch, Bits info) const;
  /// Whether a batch goes into the point's `Detail`.
  bool is_detailed(std::uint64_t batch) const;

  PointSpec spec;
  Made<ChannelModel> channel;
  Made<ChannelModel> assumed;  ///< The code is made for this, and unless the receiver learns, decoded under it.
  BatchPlan plan;
  Key data_key, noise_key;
};

}  // namespace noisewire
