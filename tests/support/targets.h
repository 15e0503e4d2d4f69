#pragma once

#include <functional>

namespace noisewire {

/// Runs `check` once under each instruction set that is compiled in and that this processor has.
void on_every_target(const std::function<void()>& check);

}  // namespace noisewire
