#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>

namespace noisewire {

inline constexpr std::uint64_t kMaxAttachmentBytes = std::uint64_t{256} << 20;

/// The contents of a file that a spec names, such as a matrix or a trace.
struct Attachment {
  explicit Attachment(std::string contents);

  std::string text;
  std::string digest;  ///< Sixteen hex digits. It stands in the full spec, so results say which contents they had.
};

/// Attachments by path. They travel with their specs, since only the command line may open files.
class Attachments {
 public:
  using Map = std::map<std::string, std::shared_ptr<const Attachment>>;

  /// Holds only what is added.
  Attachments() = default;
  /// Also reads from the disk whatever it is asked for, once in a process. For specs that the user typed.
  static Attachments from_disk();
  /// From now on `from_disk` finds these contents at their paths, unless it has read a file there already.
  void stand_in_for_disk() const;

  /// Throws BadInput.
  std::shared_ptr<const Attachment> get(const std::string& path) const;
  void add(const std::string& path, std::shared_ptr<const Attachment> attachment) {
    held_[path] = std::move(attachment);
  }
  /// Those added, and those read so far.
  const Map& held() const { return held_; }

  /// The digests in their specs tell attachments apart.
  bool operator==(const Attachments& /*other*/) const { return true; }

 private:
  bool reads_disk_ = false;
  mutable Map held_;
};

}  // namespace noisewire
