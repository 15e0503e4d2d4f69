#pragma once

#include <mpi.h>

#include <list>
#include <optional>
#include <string>
#include <vector>

#include "noisewire.pb.h"

namespace noisewire {

/// MPI for as long as this lives, and the wire protocol's envelopes over it. For the thread that made it.
class Mailbox {
 public:
  struct Letter {
    int from = 0;
    int tag = 0;
    proto::Envelope envelope;
  };

  /// The least that the standard allows.
  static constexpr int kTags = 32768;

  Mailbox();
  Mailbox(const Mailbox&) = delete;
  Mailbox& operator=(const Mailbox&) = delete;
  ~Mailbox();

  int rank() const { return rank_; }
  int ranks() const { return ranks_; }

  /// Never waits, so two ranks that write to each other cannot deadlock.
  void send(int to, int tag, const proto::Envelope& envelope) { send(to, to + 1, tag, envelope); }
  /// To the ranks from `first` up to `end`, which share one copy of it.
  void send(int first, int end, int tag, const proto::Envelope& envelope);
  std::optional<Letter> try_receive();
  /// Sleeps between tries: MPI's own wait would spin on a core that another rank or thread may need.
  Letter receive();
  static void pause();

 private:
  struct Outgoing {
    std::string bytes;
    std::vector<MPI_Request> requests;
  };

  int rank_ = 0, ranks_ = 1;
  std::list<Outgoing> outgoing_;
};

}  // namespace noisewire
