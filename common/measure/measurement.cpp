#include "common/measure/measurement.h"

#include <array>

namespace noisewire {

std::string_view name_of(StoppedBy reason) {
  constexpr std::array kNames = {"running", "bits", "errors", "seconds", "file", "interrupt", "pilot", "trace"};
  return kNames.at(static_cast<std::size_t>(reason));
}

}  // namespace noisewire
