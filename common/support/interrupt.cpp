#include "common/support/interrupt.h"

#include <atomic>
#include <csignal>

namespace noisewire {
namespace {

std::atomic<int> noted_signal = 0;

}  // namespace

void note_interrupts() {
  struct sigaction action{};
  action.sa_handler = [](int signal) { noted_signal = signal; };
  action.sa_flags = SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

int interrupt_signal() { return noted_signal; }

}  // namespace noisewire
