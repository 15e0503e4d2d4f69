#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace noisewire {

using Words = std::vector<std::string>;

/// A folder that lasts as long as this does.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  std::string path(const std::string& name = "") const { return folder_ / name; }
  /// Returns its path.
  std::string write(const std::string& name, const std::string& contents) const;
  std::string read(const std::string& name) const;
  Words names() const;

 private:
  std::filesystem::path folder_;
};

struct Outcome {
  int status = 0;  ///< 128 and more if a signal ended it.
  std::string out, err;
};

/// A program in a process group of its own, all of which is killed when this goes out of scope. A name that starts
/// with "noisewire" is taken from the build, which is also first on the PATH.
class Process {
 public:
  explicit Process(const Words& words, const std::string& input = "");
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  pid_t pid() const { return pid_; }
  Outcome wait();
  std::string out() const { return streams_.read("out"); }
  std::string err() const { return streams_.read("err"); }
  /// The port that a channel or a receiver says it listens on.
  std::string port() const;

 private:
  Scratch streams_;
  pid_t pid_ = 0;
  bool ended_ = false;
};

/// Runs `noisewire` to its end.
Outcome noisewire(Words words, const std::string& input = "");

/// Waits for something that should soon be true, and throws after a time that only a hang would reach.
void eventually(const std::function<bool()>& holds, const std::string& what);

/// How many threads the process has, without the one that ThreadSanitizer adds.
long threads_of(pid_t pid);

/// A file of the project, such as an example.
std::string project_file(const std::string& relative);

Words operator+(Words words, const Words& more);

}  // namespace noisewire
