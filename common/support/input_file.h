#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "common/support/descriptor.h"

namespace noisewire {

/// A file that threads read at any offset, more than once. A pipe, or `-` for standard input, is first copied to a
/// temporary file that has no name.
class InputFile {
 public:
  /// Throws BadInput.
  explicit InputFile(const std::filesystem::path& path);

  const std::string& name() const { return name_; }
  std::uint64_t size() const { return size_; }
  /// As `identity_of` gave when the file was opened.
  std::uint64_t identity() const { return identity_; }

  /// From now on it has these bytes, which were worked out from its own, and keeps its name and identity.
  void replace_contents(std::vector<std::uint8_t> bytes);

  void read(std::uint64_t offset, std::span<std::uint8_t> out) const;
  /// Throws Failure if it has been written to since it was opened.
  void check_unchanged() const;

 private:
  void copy_to_temporary();

  std::string name_;
  Descriptor file_;
  std::uint64_t size_ = 0, identity_ = 0;
  std::optional<std::vector<std::uint8_t>> replacement_;
};

/// A hash of a file's device, inode, size and time of writing; 0 if there is no such file.
std::uint64_t identity_of(const std::filesystem::path& path);

/// All of a file that must have `most_bytes` at most. Throws BadInput.
std::string read_whole_file(const std::filesystem::path& path, std::uint64_t most_bytes);

}  // namespace noisewire
