#include "common/support/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <cstdio>
#include <random>

#include "common/support/errors.h"

namespace noisewire {
namespace {

namespace fs = std::filesystem;

/// A page, or the results of a few dozen points. A disk with less room than this counts as full.
constexpr std::uint64_t kLeastRoom = 1 << 16;

[[noreturn]] void fail_to_print() { throw Failure("cannot write to standard output: {}", last_error()); }

/// Through any links, so that a link's target is replaced rather than the link.
fs::path resolved(const fs::path& path) {
  std::error_code error;
  fs::path target = fs::absolute(path, error);
  // weakly_canonical stops at a link whose target is yet to be made.
  for (int hops = 0; hops < 40 && fs::is_symlink(target, error); ++hops)
    target = target.parent_path() / fs::read_symlink(target, error);
  target = fs::weakly_canonical(target, error);
  return error ? path : target;
}

}  // namespace

OutputFile::OutputFile(const fs::path& path) : name_(path.string()), target_(resolved(path)) {
  if (target_ == "/dev/null") return;
  struct stat old{};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (path.empty() || path == "-" || !target_.has_filename() || (exists && !S_ISREG(old.st_mode)))
    throw BadInput("cannot write '{}': it is not an ordinary file", name_);
  if (exists && access(path.c_str(), W_OK) != 0) throw BadInput("cannot write {}: {}", name_, last_error());

  temporary_ = target_.parent_path() / fmt::format(".noisewire-{:08x}", std::random_device()());
  // A file with no name leaves nothing behind even after SIGKILL, but not every file system has them.
  file_ = Descriptor(open(target_.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666));
  named_ = !file_;
  if (named_) file_ = Descriptor(open(temporary_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666));
  if (!file_) throw BadInput("cannot write {}: {}", name_, last_error());
  if (exists) fchmod(file_.get(), old.st_mode & 0777);
}

OutputFile::~OutputFile() {
  if (named_) unlink(temporary_.c_str());
}

void OutputFile::fail() const { throw Failure("cannot write {}: {}", name_, last_error()); }

void OutputFile::reserve(std::uint64_t bytes) {
  if (file_ && bytes > 0 && fallocate(file_.get(), 0, 0, static_cast<off_t>(bytes)) != 0 && errno != EOPNOTSUPP) fail();
}

void OutputFile::write(std::uint64_t offset, std::span<const std::uint8_t> bytes) const {
  for (std::size_t done = 0; file_ && done < bytes.size();) {
    const ssize_t put =
        pwrite(file_.get(), bytes.data() + done, bytes.size() - done, static_cast<off_t>(offset + done));
    if (put < 0) fail();
    done += put;
  }
}

void OutputFile::truncate(std::uint64_t bytes) {
  if (!file_ || static_cast<std::uint64_t>(lseek(file_.get(), 0, SEEK_END)) <= bytes) return;
  if (ftruncate(file_.get(), static_cast<off_t>(bytes)) != 0) fail();
}

void OutputFile::sync() const {
  if (file_ && fdatasync(file_.get()) != 0) fail();
}

void OutputFile::commit() {
  if (!file_) return;
  const std::string self = fmt::format("/proc/self/fd/{}", file_.get());
  if (!named_ && linkat(AT_FDCWD, self.c_str(), AT_FDCWD, temporary_.c_str(), AT_SYMLINK_FOLLOW) != 0) fail();
  named_ = true;
  if (close(file_.release()) != 0 || rename(temporary_.c_str(), target_.c_str()) != 0) fail();
  named_ = false;
}

void check_writable(const fs::path& path) { OutputFile(path).reserve(kLeastRoom); }

void write_whole_file(const fs::path& path, std::string_view text) {
  OutputFile file(path);
  file.write(0, text);
  file.sync();
  file.commit();
}

void print_result(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) fail_to_print();
}

void check_standard_output() {
  if (::write(STDOUT_FILENO, "", 0) < 0) fail_to_print();
}

bool same_file(const fs::path& a, const fs::path& b) {
  std::error_code missing;
  return fs::equivalent(a, b, missing) || resolved(a) == resolved(b);
}

}  // namespace noisewire
