#pragma once

#include "common/measure/link.h"
#include "sender/point_runner.h"

namespace noisewire {

/// Runs points over a link, with one thread for each lane.
class LinkRunner final : public PointRunner {
 public:
  /// With no `threads`, as many as the link can use.
  LinkRunner(std::unique_ptr<Link> link, std::optional<std::size_t> threads);

  Measurement run(const PointJob& job) override;
  std::vector<Glimpse> finish(std::span<const Measurement> measurements) override {
    return link_->finish(measurements);
  }

 private:
  std::unique_ptr<Link> link_;
  std::size_t threads_;
  std::uint64_t points_started_ = 0;
};

}  // namespace noisewire
