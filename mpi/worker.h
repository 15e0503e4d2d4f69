#pragma once

#include "common/measure/link.h"
#include "mpi/mailbox.h"
#include "sender/sender_stage.h"

namespace noisewire {

/// All three stages of one point, on one thread.
class WholeLink {
 public:
  explicit WholeLink(const PointSpec& spec);

  Tally run(BatchId id);

 private:
  Point point_;
  Made<Code> code_;
  SenderStage sender_;
  std::unique_ptr<Link> link_;
};

/// What every rank but the first does: runs the batches that it is given until it is told to end.
void work_for_first_rank(Mailbox& mailbox);

}  // namespace noisewire
