#include "common/support/input_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <memory>
#include <vector>

#include "common/support/errors.h"

namespace noisewire {
namespace {

std::uint64_t hash_of(const struct stat& status) {
  const std::array<std::uint64_t, 5> facts = {status.st_dev, status.st_ino, static_cast<std::uint64_t>(status.st_size),
                                              static_cast<std::uint64_t>(status.st_mtim.tv_sec),
                                              static_cast<std::uint64_t>(status.st_mtim.tv_nsec)};
  return XXH3_64bits(facts.data(), sizeof facts);
}

struct stat status_of(const Descriptor& file) {
  struct stat status{};
  fstat(file.get(), &status);
  return status;
}

int copy_of(int descriptor) { return fcntl(descriptor, F_DUPFD_CLOEXEC, 0); }

Descriptor open_input(const std::filesystem::path& path) {
  Descriptor file(path == "-" ? copy_of(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (file) return file;
  const std::string cause = last_error();
  const bool has_tilde = std::ranges::count(path, "~") > 0;
  throw BadInput("cannot read {}: {}{}", path.string(), cause,
                 has_tilde ? "; ~ means nothing here, so write the folder in full" : "");
}

/// Hands `take` the file a piece at a time.
void read_to_end(const Descriptor& file, const std::string& name, const auto& take) {
  std::vector<char> piece(std::size_t{1} << 16);
  while (const ssize_t got = ::read(file.get(), piece.data(), piece.size())) {
    if (got < 0) throw BadInput("cannot read {}: {}", name, last_error());
    take(std::string_view(piece.data(), got));
  }
}

}  // namespace

InputFile::InputFile(const std::filesystem::path& path) : name_(path.string()), file_(open_input(path)) {
  struct stat status = status_of(file_);
  if (S_ISCHR(status.st_mode) && isatty(file_.get()) == 0 && path != "/dev/null" && path != "-")
    throw BadInput("{} is a device, which may never end; pipe a part of it in", name_);
  // Files under /proc have contents, but no size. Standard input may be partly read already.
  if (!S_ISREG(status.st_mode) || status.st_size == 0 || lseek(file_.get(), 0, SEEK_CUR) > 0) {
    copy_to_temporary();
    status = status_of(file_);
  }
  size_ = status.st_size;
  identity_ = hash_of(status);
}

void InputFile::copy_to_temporary() {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> copy(std::tmpfile(), std::fclose);
  const auto check = [&](bool done) {
    if (!done) throw Failure("cannot keep a temporary copy of {}: {}", name_, last_error());
  };
  check(copy != nullptr);
  read_to_end(file_, name_,
              [&](std::string_view piece) { check(std::fwrite(piece.data(), piece.size(), 1, copy.get()) == 1); });
  check(std::fflush(copy.get()) == 0);
  file_ = Descriptor(copy_of(fileno(copy.get())));
}

void InputFile::replace_contents(std::vector<std::uint8_t> bytes) {
  size_ = bytes.size();
  replacement_ = std::move(bytes);
}

void InputFile::read(std::uint64_t offset, std::span<std::uint8_t> out) const {
  if (replacement_) {
    std::copy_n(replacement_->data() + offset, out.size(), out.data());
    return;
  }
  for (std::size_t done = 0; done < out.size();) {
    const ssize_t got = pread(file_.get(), out.data() + done, out.size() - done, static_cast<off_t>(offset + done));
    if (got < 0) throw Failure("cannot read {}: {}", name_, last_error());
    if (got == 0) throw Failure("{} changed while it was being read", name_);
    done += got;
  }
}

void InputFile::check_unchanged() const {
  if (hash_of(status_of(file_)) != identity_) throw Failure("{} changed while it was being read", name_);
}

std::uint64_t identity_of(const std::filesystem::path& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 ? hash_of(status) : 0;
}

std::string read_whole_file(const std::filesystem::path& path, std::uint64_t most_bytes) {
  const auto checked = [&](std::uint64_t bytes) {
    if (bytes > most_bytes) throw BadInput("{} is too large: the most is {} MiB", path.string(), most_bytes >> 20);
    return bytes;
  };
  const Descriptor file = open_input(path);
  std::string text;
  text.reserve(checked(status_of(file).st_size));
  read_to_end(file, path.string(), [&](std::string_view piece) {
    checked(text.size() + piece.size());
    text += piece;
  });
  return text;
}

}  // namespace noisewire
