#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

#include "common/support/descriptor.h"

namespace noisewire {

/// A file that appears whole, at `commit`, or not at all. Until then whatever was at its path is untouched.
class OutputFile {
 public:
  /// Throws BadInput if the path cannot be written.
  explicit OutputFile(const std::filesystem::path& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  /// Claims the disk space now, so that a full disk is found before the work rather than after it.
  void reserve(std::uint64_t bytes);
  /// Threads may write to different parts at once.
  void write(std::uint64_t offset, std::span<const std::uint8_t> bytes) const;
  void write(std::uint64_t offset, std::string_view text) const {
    write(offset, {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()});
  }
  /// Discards all but the first `bytes`, if there are more.
  void truncate(std::uint64_t bytes);
  /// Waits until the contents are on the disk.
  void sync() const;
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::string name_;
  std::filesystem::path target_, temporary_;
  Descriptor file_;  ///< Closed where the output is /dev/null.
  bool named_ = false;
};

/// Throws now what writing the file would throw after the work, as on a full disk.
void check_writable(const std::filesystem::path& path);

/// Replaces the file at `path`, durably.
void write_whole_file(const std::filesystem::path& path, std::string_view text);

/// Throws Failure if standard output is closed or full.
void print_result(std::string_view text);
/// Throws now what `print_result` would throw after the work.
void check_standard_output();

/// Whether two paths, which need not exist yet, lead to one file.
bool same_file(const std::filesystem::path& a, const std::filesystem::path& b);

}  // namespace noisewire
