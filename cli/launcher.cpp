#include "cli/launcher.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>
#include <filesystem>

#include "common/app/program.h"
#include "common/net/socket.h"
#include "common/support/errors.h"
#include "common/support/text.h"

namespace noisewire {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// A sender that stays stopped this long while the launcher runs is lost.
constexpr auto kLongestStop = 5s;
constexpr timespec kTick = {.tv_sec = 0, .tv_nsec = 200'000'000};

/// One of the three programs, killed when this goes out of scope or this process dies.
class Child {
 public:
  Child(std::string role, std::vector<std::string> words, const Listener* listener) : role_(std::move(role)) {
    const auto path = std::filesystem::read_symlink("/proc/self/exe").replace_filename("noisewire-" + role_);
    if (access(path.c_str(), X_OK) != 0) throw Failure("cannot run {}: {}", path.string(), last_error());
    words.insert(words.begin(), path.string());
    const int inherited = listener == nullptr ? -1 : listener->descriptor();
    if (inherited >= 0) words.insert(words.end(), {"--once", "--quiet", "--listen-fd", std::to_string(inherited)});
    const std::vector<char*> argv = argv_of(words);

    const pid_t parent = getpid();
    pid_ = fork();
    if (pid_ < 0) throw Failure("cannot start the {}: {}", role_, last_error());
    if (pid_ > 0) return;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (inherited >= 0) fcntl(inherited, F_SETFD, 0);
    const sigset_t none{};
    sigprocmask(SIG_SETMASK, &none, nullptr);
    if (getppid() == parent) execv(argv[0], argv.data());
    _exit(kFailed);
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    if (ended()) return;
    kill(pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
  }

  void update() {
    if (!ended()) waitpid(pid_, &state_, WNOHANG | WUNTRACED | WCONTINUED);
  }
  void signal(int number) const {
    if (!ended()) kill(pid_, number);
  }

  bool ended() const { return WIFEXITED(state_) || WIFSIGNALED(state_); }
  bool stopped() const { return WIFSTOPPED(state_); }
  int exit_status() const {
    if (WIFSIGNALED(state_)) throw Failure("the {} was ended by a signal: {}", role_, strsignal(WTERMSIG(state_)));
    return WEXITSTATUS(state_);
  }

 private:
  static constexpr int kRunning = 0xFFFF;  // What waitpid gives for a process that has been continued.

  std::string role_;
  pid_t pid_ = 0;
  int state_ = kRunning;
};

std::vector<std::string> sending_to(const Listener& peer, std::vector<std::string> words) {
  // The peer's port is open already, so there is nothing to wait for.
  words.insert(words.begin(), {"--to", peer.address().text(), "--wait", "0"});
  return words;
}

int supervise(Child& sender, const sigset_t& watched) {
  int interrupt = 0;
  auto last_healthy = Clock::now();
  for (;;) {
    const int signal = sigtimedwait(&watched, nullptr, &kTick);
    if (signal == SIGINT || signal == SIGTERM) sender.signal(interrupt = signal);
    sender.update();
    if (sender.ended()) return interrupt != 0 ? exit_status_of_signal(interrupt) : sender.exit_status();

    // A running sender notices a lost peer for itself, and says more than the launcher could.
    if (!sender.stopped() || signal == SIGCONT) last_healthy = Clock::now();
    if (Clock::now() - last_healthy > kLongestStop) throw Failure("the sender has been stopped");
  }
}

}  // namespace

int launch(const Launch& words) {
  sigset_t watched{};
  for (const int signal : {SIGCHLD, SIGCONT, SIGINT, SIGTERM}) sigaddset(&watched, signal);
  sigprocmask(SIG_BLOCK, &watched, nullptr);
  std::signal(SIGCHLD, SIG_DFL);

  // The children inherit sockets that are listening already, so no port can be taken in between.
  std::optional<Listener> channel_port(std::in_place, Address()), receiver_port(std::in_place, Address());
  Child sender("sender", sending_to(*channel_port, words.sender), nullptr);
  const Child channel("channel", sending_to(*receiver_port, words.channel), &*channel_port);
  const Child receiver("receiver", words.receiver, &*receiver_port);
  channel_port.reset();
  receiver_port.reset();
  return supervise(sender, watched);
}

}  // namespace noisewire
