#include "mpi/rank_runner.h"

#include <future>

#include "common/net/messages.h"
#include "common/support/at_exit.h"
#include "common/support/interrupt.h"
#include "mpi/worker.h"

namespace noisewire {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// Tallies are small, so the window can be wide enough that fast ranks never wait for a slow one.
constexpr std::size_t kWindow = 1 << 18;
/// A rank holds about this much work beyond two batches, which hides the time that letters take.
constexpr std::chrono::duration<double> kWorkInHand = 3ms;
constexpr auto kTick = 100ms;

}  // namespace

RankRunner::~RankRunner() try {
  proto::Envelope end;
  end.mutable_end();
  tell_all(end);
  for (int left = mailbox_.ranks() - 1; left > 0;) left -= mailbox_.receive().envelope.has_done() ? 1 : 0;
} catch (const std::exception&) {
  MPI_Abort(MPI_COMM_WORLD, 1);
  return;
}

void RankRunner::tell_all(const proto::Envelope& envelope) { mailbox_.send(1, mailbox_.ranks(), tag_, envelope); }

void RankRunner::start_point(const PointSpec& spec) {
  tag_ = (tag_ + 1) % Mailbox::kTags;
  ranks_.assign(ranks_.size(), {});
  started_ = Clock::now();
  proto::Envelope start;
  to_wire(spec, *start.mutable_start_point()->mutable_point());
  attach_new(spec.attachments, sent_, *start.mutable_start_point()->mutable_attachments());
  tell_all(start);
}

Measurement RankRunner::run(const PointJob& job) {
  const Point point(job.spec);
  Coordinator coordinator(point, job.rule, job.from, kWindow);
  start_point(job.spec);
  auto own_share = std::async(std::launch::async, [&] {
    try {
      WholeLink link(job.spec);
      while (const auto id = coordinator.claim()) coordinator.deliver(id->number, link.run(*id));
    } catch (...) {
      coordinator.interrupt();
      throw;
    }
  });
  {
    const AtExit stop_own_share([&] { coordinator.interrupt(); });
    coordinate(coordinator, job);
  }
  proto::Envelope drop_the_rest;
  drop_the_rest.mutable_done();
  tell_all(drop_the_rest);
  if (job.watch) job.watch(coordinator.measurement());
  own_share.get();
  return coordinator.measurement();
}

void RankRunner::coordinate(Coordinator& coordinator, const PointJob& job) {
  for (auto tick = Clock::now() + kTick; !coordinator.wait_for_end({});) {
    if (const auto letter = mailbox_.try_receive()) {
      take(*letter, coordinator);
    } else {
      // At the start, and after the window has been full.
      for (int rank = 1; rank < mailbox_.ranks(); ++rank) deal_one(rank, coordinator);
      Mailbox::pause();
    }
    if (Clock::now() < tick) continue;
    tick = Clock::now() + kTick;
    if (interrupt_signal() != 0) coordinator.interrupt();
    if (job.watch) job.watch(coordinator.measurement());
  }
}

void RankRunner::take(const Mailbox::Letter& letter, Coordinator& coordinator) {
  if (letter.tag != tag_) return;
  if (letter.envelope.has_error()) throw Failure("rank {}: {}", letter.from, letter.envelope.error().message());
  Rank& rank = ranks_[letter.from];
  coordinator.deliver(rank.under_way.front(), from_wire(letter.envelope.tally()));
  rank.under_way.pop_front();
  ++rank.tallies;
  while (deal_one(letter.from, coordinator)) {
  }
}

bool RankRunner::deal_one(int rank, Coordinator& coordinator) {
  auto& [under_way, tallies] = ranks_[rank];
  const double room = 2 + static_cast<double>(tallies) * std::min(1.0, kWorkInHand / (Clock::now() - started_));
  const auto id = static_cast<double>(under_way.size() + 1) <= room ? coordinator.try_claim() : std::nullopt;
  if (!id) return false;
  mailbox_.send(rank, tag_, to_message({.id = *id}).envelope);
  under_way.push_back(id->number);
  return true;
}

}  // namespace noisewire
