#pragma once

#include <exception>

namespace noisewire {

/// From now on SIGINT and SIGTERM are noted instead of ending the process, so that it can report and clean up.
void note_interrupts();

/// The signal that was noted, or 0.
int interrupt_signal();

/// Unwinds work that has nothing to report yet.
class Interrupted : public std::exception {
 public:
  const char* what() const noexcept override { return "interrupted"; }
};

inline void throw_if_interrupted() {
  if (interrupt_signal() != 0) throw Interrupted();
}

}  // namespace noisewire
