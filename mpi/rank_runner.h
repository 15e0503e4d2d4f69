#pragma once

#include <chrono>
#include <deque>

#include "mpi/mailbox.h"
#include "sender/point_runner.h"

namespace noisewire {

/// Runs points from rank 0: deals batch numbers to the other ranks, and to a thread of its own, as each has room.
class RankRunner final : public PointRunner {
 public:
  explicit RankRunner(Mailbox& mailbox) : mailbox_(mailbox), ranks_(mailbox.ranks()) {}
  /// Lets the other ranks go.
  ~RankRunner() override;

  Measurement run(const PointJob& job) override;
  std::vector<Glimpse> finish(std::span<const Measurement> /*measurements*/) override { return {}; }

 private:
  struct Rank {
    std::deque<std::uint64_t> under_way;
    std::uint64_t tallies = 0;
  };

  void tell_all(const proto::Envelope& envelope);
  void start_point(const PointSpec& spec);
  void coordinate(Coordinator& coordinator, const PointJob& job);
  void take(const Mailbox::Letter& letter, Coordinator& coordinator);
  bool deal_one(int rank, Coordinator& coordinator);

  Mailbox& mailbox_;
  std::vector<Rank> ranks_;
  Attachments sent_;
  int tag_ = 0;
  std::chrono::steady_clock::time_point started_;
};

}  // namespace noisewire
