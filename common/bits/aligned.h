#pragma once

#include "common/bits/bits.h"

namespace noisewire {

/// Takes room for `count` items that starts on a cache line, using up some of the slack.
template <typename T>
T* take_aligned(Buffer<T>& buffer, std::size_t count) {
  constexpr std::size_t kLineBytes = 64;
  T* items = buffer.take(count).data();
  return items + (-reinterpret_cast<std::uintptr_t>(items) % kLineBytes) / sizeof(T);
}

}  // namespace noisewire
