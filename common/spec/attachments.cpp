#include "common/spec/attachments.h"

#include <xxhash.h>

#include <mutex>

#include "common/support/errors.h"
#include "common/support/input_file.h"

namespace noisewire {
namespace {

/// Files are read once. Every point of a sweep then shares one copy, even if the file changes meanwhile.
struct FilesRead {
  std::mutex mutex;
  Attachments::Map by_path;
};

FilesRead& files_read() {
  static FilesRead files;
  return files;
}

std::shared_ptr<const Attachment> read_once(const std::string& path) {
  const std::scoped_lock lock(files_read().mutex);
  auto& attachment = files_read().by_path[path];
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

void Attachments::stand_in_for_disk() const {
  const std::scoped_lock lock(files_read().mutex);
  files_read().by_path.insert(held_.begin(), held_.end());
}

std::shared_ptr<const Attachment> Attachments::get(const std::string& path) const {
  if (const auto found = held_.find(path); found != held_.end()) return found->second;
  if (!reads_disk_) throw BadInput("the contents of {} did not come with the spec that names it", path);
  return held_[path] = read_once(path);
}

}  // namespace noisewire
