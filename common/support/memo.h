#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <utility>

namespace noisewire {

/// Remembers the last few results of a costly function, for objects that are made many times in a run. Only a few,
/// since a server may be asked for any number of them.
template <typename Argument, typename Result, std::size_t kKept = 16>
class Memo {
 public:
  template <typename Compute>
  std::shared_ptr<const Result> get(const Argument& argument, Compute compute) {
    const std::scoped_lock lock(mutex_);
    for (const auto& [known, result] : recent_)
      if (known == argument) return result;
    auto result = std::make_shared<const Result>(compute());
    if (recent_.size() == kKept) recent_.pop_back();
    recent_.emplace_front(argument, result);
    return result;
  }

 private:
  std::mutex mutex_;
  std::deque<std::pair<Argument, std::shared_ptr<const Result>>> recent_;
};

}  // namespace noisewire
