#pragma once

#include <mpi.h>

#include <list>
#include <optional>
#include <string>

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
  void send(int to, int tag, const proto::Envelope& envelope);
  std::optional<Letter> try_receive();
  /// Sleeps between tries: MPI's own wait would spin on a core that another rank or thread may need.
  Letter receive();
  static void pause();

 private:
  struct Outgoing {
    std::string bytes;
    MPI_Request request = MPI_REQUEST_NULL;
  };

  int rank_ = 0, ranks_ = 1;
  std::list<Outgoing> outgoing_;
};

}  // namespace noisewire
