#pragma once

#include <map>
#include <string>

namespace noisewire {

/// Keeps a command from writing over a file that it reads, or that it writes for another purpose.
class TakenPaths {
 public:
  /// `purpose` ends the sentence "--html FILE is ...".
  void add(std::string purpose, const std::string& path) { purposes_.emplace(path, std::move(purpose)); }
  /// Throws BadInput if the path is taken or cannot be written.
  void claim_for_output(const std::string& option, const std::string& path);

 private:
  std::map<std::string, std::string> purposes_;
};

}  // namespace noisewire
