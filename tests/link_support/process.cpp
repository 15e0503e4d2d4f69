#include "tests/link_support/process.h"

#include <fcntl.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <thread>

#include "common/support/errors.h"
#include "common/support/input_file.h"
#include "common/support/text.h"

namespace noisewire {

using namespace std::chrono_literals;

Scratch::Scratch() {
  std::string pattern = std::filesystem::temp_directory_path() / "noisewire-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw Failure("cannot make {}", pattern);
  folder_ = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::string Scratch::write(const std::string& name, const std::string& contents) const {
  std::ofstream(path(name), std::ios::binary) << contents;
  return path(name);
}

std::string Scratch::read(const std::string& name) const { return read_whole_file(path(name), UINT32_MAX); }

Words Scratch::names() const {
  Words names;
  for (const auto& entry : std::filesystem::directory_iterator(folder_)) names.push_back(entry.path().filename());
  std::ranges::sort(names);
  return names;
}

Process::Process(const Words& words, const std::string& input) {
  const char* const path = std::getenv("PATH");
  Words command = Words{"env", fmt::format("PATH={}:{}", NOISEWIRE_BIN, path != nullptr ? path : "/bin")} + words;
  const std::vector<char*> argv = argv_of(command);
  const Words streams = {streams_.write("in", input), streams_.write("out", ""), streams_.write("err", "")};
  pid_ = fork();
  if (pid_ < 0) throw Failure("cannot fork");
  setpgid(pid_, pid_);
  if (pid_ > 0) return;
  for (int stream = 0; stream < 3; ++stream)
    dup2(open(streams[stream].c_str(), O_CLOEXEC | (stream == 0 ? O_RDONLY : O_WRONLY | O_APPEND)), stream);
  execvp(argv[0], argv.data());
  _exit(127);
}

Process::~Process() {
  kill(-pid_, SIGKILL);
  if (!ended_) waitpid(pid_, nullptr, 0);
}

Outcome Process::wait() {
  int state = 0;
  eventually([&] { return waitpid(pid_, &state, WNOHANG) == pid_; }, "the program ends");
  ended_ = true;
  return {WIFEXITED(state) ? WEXITSTATUS(state) : 128 + WTERMSIG(state), out(), err()};
}

std::string Process::port() const {
  eventually([&] { return err().find('\n', err().find("listening on ")) != std::string::npos; }, "it listens");
  const std::string log = err();
  const std::size_t end = log.find('\n', log.find("listening on ")), start = log.rfind(':', end) + 1;
  return log.substr(start, end - start);
}

Outcome noisewire(Words words, const std::string& input) {
  words.insert(words.begin(), "noisewire");
  return Process(words, input).wait();
}

void eventually(const std::function<bool()>& holds, const std::string& what) {
  const auto deadline = std::chrono::steady_clock::now() + 180s;
  for (; !holds(); std::this_thread::sleep_for(2ms))
    if (std::chrono::steady_clock::now() > deadline) throw Failure("gave up waiting until {}", what);
}

long threads_of(pid_t pid) {
  const std::filesystem::directory_iterator threads(fmt::format("/proc/{}/task", pid));
  return std::distance(threads, {}) -
         (std::string_view(NOISEWIRE_FLAGS).find("=thread") != std::string_view::npos ? 1 : 0);
}

std::string project_file(const std::string& relative) { return NOISEWIRE_SOURCE "/" + relative; }

Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

}  // namespace noisewire
