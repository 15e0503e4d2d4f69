#include "common/foreign/coprocess.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>

#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <boost/endian/conversion.hpp>
#include <csignal>
#include <thread>

#include "common/support/errors.h"
#include "common/support/text.h"

namespace noisewire {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr std::size_t kLengthBytes = 4, kQuotedErrorBytes = 600;
constexpr auto kTimeToLeave = 500ms;

/// Runs $1 beside a watcher, which kills their process group when descriptor 3 closes, as it does if we are killed.
constexpr const char* kWatchedShell = R"({ read -r _ <&3; kill -KILL 0; } >/dev/null 2>&1 & exec sh -c "$1" 3<&-)";

/// Our end of a pipe to the child's descriptor `stream`.
Descriptor connect_stream(posix_spawn_file_actions_t& actions, int stream, bool child_reads,
                          std::vector<Descriptor>& theirs) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw Failure("cannot make a pipe: {}", last_error());
  Descriptor ours(ends[child_reads ? 1 : 0]);
  posix_spawn_file_actions_adddup2(&actions, theirs.emplace_back(ends[child_reads ? 0 : 1]).get(), stream);
  fcntl(ours.get(), F_SETFL, O_NONBLOCK);
  return ours;
}

}  // namespace

Coprocess::Coprocess(std::string_view role, const UserCommand& command, std::vector<std::string> variables)
    : name_(fmt::format("the {} command `{}`", role, command.line)), patience_(command.patience) {
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  std::vector<Descriptor> theirs;
  input_ = connect_stream(actions, STDIN_FILENO, true, theirs);
  output_ = connect_stream(actions, STDOUT_FILENO, false, theirs);
  errors_ = connect_stream(actions, STDERR_FILENO, false, theirs);
  lifeline_ = connect_stream(actions, 3, true, theirs);

  posix_spawnattr_t attributes{};
  posix_spawnattr_init(&attributes);
  sigset_t all{};
  sigfillset(&all);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

  std::vector<std::string> words = std::move(variables);
  words.insert(words.begin(), "env");
  words.insert(words.end(), {"sh", "-c", kWatchedShell, "sh", command.line});
  errno = posix_spawnp(&pid_, "env", &actions, &attributes, argv_of(words).data(), environ);
  const std::string error = errno != 0 ? last_error() : "";
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (!error.empty()) throw Failure("cannot start {}: {}", name_, error);
}

Coprocess::~Coprocess() {
  input_ = Descriptor();
  how_it_ended();
  kill(-pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
}

/// Gives it a moment to end, and says how it did. It is left unreaped, so that its number stays its own.
std::string Coprocess::how_it_ended() {
  siginfo_t end{};
  for (const auto deadline = Clock::now() + kTimeToLeave; Clock::now() < deadline; std::this_thread::sleep_for(1ms)) {
    waitid(P_PID, pid_, &end, WEXITED | WNOHANG | WNOWAIT);
    hear_errors();
    if (end.si_pid != 0)
      return fmt::format(fmt::runtime(end.si_code == CLD_EXITED ? "exited with status {}" : "was ended by signal {}"),
                         end.si_status);
  }
  return "closed its output";
}

std::span<const std::uint8_t> Coprocess::ask(std::span<const std::byte> request, std::size_t size,
                                             std::size_t other_size) {
  std::array<std::uint8_t, kLengthBytes> length{};
  request_.resize(kLengthBytes);
  boost::endian::store_little_u32(reinterpret_cast<std::uint8_t*>(request_.data()), request.size());
  request_.insert(request_.end(), request.begin(), request.end());
  sent_ = 0;
  receive(length);
  const std::size_t announced = boost::endian::load_little_u32(length.data());
  if (announced != size && announced != other_size)
    fail(fmt::format("answered with the wrong length: {} bytes, where {} were due", announced, size));
  const auto answer = answer_.take(announced);
  receive(answer);
  if (sent_ < request_.size()) fail("answered before it had read the request");
  return answer;
}

/// Goes on writing the request meanwhile, since a program may answer as it reads.
void Coprocess::receive(std::span<std::uint8_t> into) {
  for (auto deadline = Clock::now() + patience_; !into.empty();) {
    std::array waits = {pollfd{sent_ < request_.size() ? input_.get() : -1, POLLOUT}, pollfd{output_.get(), POLLIN},
                        pollfd{errors_.get(), POLLIN}};
    poll(waits.data(), waits.size(), 100);
    if (waits[2].revents != 0) hear_errors();
    if (waits[0].revents != 0) send_some();
    if (waits[1].revents != 0) {
      const ssize_t got = read(output_.get(), into.data(), into.size());
      if (got <= 0) fail(how_it_ended() + " before it had answered");
      into = into.subspan(got);
    }
    if (waits[0].revents != 0 || waits[1].revents != 0) deadline = Clock::now() + patience_;
    if (Clock::now() > deadline)
      fail(fmt::format("stalled for {:g} s; it must flush each answer, and --command-timeout allows it longer",
                       patience_.count() / 1e3));
  }
}

void Coprocess::send_some() {
  const ssize_t put = write(input_.get(), request_.data() + sent_, request_.size() - sent_);
  if (put < 0 && errno != EAGAIN) input_ = Descriptor();  // It has stopped reading, and its output will say more.
  sent_ += std::max<ssize_t>(put, 0);
}

/// Passes on what it prints, which may be how its author is debugging it.
void Coprocess::hear_errors() {
  std::array<char, 1 << 16> heard{};
  const ssize_t got = read(errors_.get(), heard.data(), heard.size());
  if (got == 0) errors_ = Descriptor();
  if (got <= 0) return;
  std::fwrite(heard.data(), 1, got, stderr);
  last_errors_.append(heard.data(), got);
  last_errors_.erase(0, last_errors_.size() - std::min(last_errors_.size(), kQuotedErrorBytes));
}

void Coprocess::fail(std::string_view what) {
  hear_errors();
  const std::string quoted = boost::replace_all_copy(boost::trim_copy(last_errors_), "\n", " | ");
  throw Failure("{} {}{}", name_, what, quoted.empty() ? "" : "; its stderr ends: " + quoted);
}

}  // namespace noisewire
