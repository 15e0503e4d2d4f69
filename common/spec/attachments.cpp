#include "common/spec/attachments.h"

#include <xxhash.h>

#include <mutex>

#include "common/support/errors.h"
#include "common/support/input_file.h"

namespace noisewire {
namespace {

/// Every point of a sweep then shares one copy, and sees the same contents even if the file changes meanwhile.
std::shared_ptr<const Attachment> read_once(const std::string& path) {
  static std::mutex mutex;
  static Attachments::Map read;
  const std::scoped_lock lock(mutex);
  auto& attachment = read[path];
  if (!attachment) attachment = std::make_shared<Attachment>(read_whole_file(path, kMaxAttachmentBytes));
  return attachment;
}

}  // namespace

Attachment::Attachment(std::string contents)
    : text(std::move(contents)), digest(fmt::format("{:016x}", XXH3_64bits(text.data(), text.size()))) {}

Attachments Attachments::from_disk() {
  Attachments attachments;
  attachments.reads_disk_ = true;
  return attachments;
}

std::shared_ptr<const Attachment> Attachments::get(const std::string& path) const {
  if (const auto found = held_.find(path); found != held_.end()) return found->second;
  if (!reads_disk_) throw BadInput("the contents of {} did not come with the spec that names it", path);
  return held_[path] = read_once(path);
}

}  // namespace noisewire
