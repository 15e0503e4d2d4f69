#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <utility>

namespace noisewire {

/// A value built on first use, by one thread. Codes and channels keep their tables in these, since each process
/// makes them to check a spec but needs only its own side's tables.
template <typename T>
class Lazy {
 public:
  explicit Lazy(std::function<T()> build) : build_(std::move(build)) {}

  const T& operator*() const {
    const std::scoped_lock lock(mutex_);
    if (!value_) value_.emplace(build_());
    return *value_;
  }
  const T* operator->() const { return &**this; }

 private:
  std::function<T()> build_;
  mutable std::mutex mutex_;
  mutable std::optional<T> value_;
};

}  // namespace noisewire
