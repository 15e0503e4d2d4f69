#pragma once

#include <new>
#include <system_error>

namespace noisewire {

/// What to tell the user of an error. The standard library's own words for a lack of memory or threads say too little.
inline const char* cause_of(const std::exception& error) {
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr)
    return "out of memory; use fewer --threads, or a smaller block or file, or raise ulimit -v";
  const auto* system = dynamic_cast<const std::system_error*>(&error);
  if (system != nullptr && system->code() == std::errc::resource_unavailable_try_again)
    return "out of memory or of threads; use fewer --threads, or raise ulimit -v or -u";
  return error.what();
}

}  // namespace noisewire
