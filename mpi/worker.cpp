#include "mpi/worker.h"

#include <deque>

#include "cli/in_process_link.h"
#include "common/net/messages.h"
#include "common/support/cause.h"

namespace noisewire {
namespace {

/// A letter's tag is its point's, so that rank 0 can tell a late tally from one that it is waiting for.
class Worker {
 public:
  explicit Worker(Mailbox& mailbox) : mailbox_(mailbox) {}

  void run() {
    while (!ended_) {
      try {
        // Letters first: one of them may make the queue needless.
        if (const auto letter = queue_.empty() ? mailbox_.receive() : mailbox_.try_receive()) {
          read(*letter);
        } else {
          run_next();
        }
      } catch (const std::exception& error) {
        drop_point();
        proto::Envelope reply;
        reply.mutable_error()->set_message(cause_of(error));
        mailbox_.send(0, tag_, reply);
      }
    }
    proto::Envelope reply;
    reply.mutable_done();
    mailbox_.send(0, tag_, reply);
  }

 private:
  void read(const Mailbox::Letter& letter) {
    const proto::Envelope& envelope = letter.envelope;
    tag_ = letter.tag;
    if (envelope.has_batch()) {
      if (link_) queue_.push_back({envelope.batch().number(), envelope.batch().blocks()});
      return;
    }
    drop_point();
    ended_ = envelope.has_end();
    if (!envelope.has_start_point()) return;
    keep_attached(envelope.start_point().attachments(), attachments_);
    link_.emplace(from_wire(envelope.start_point().point(), attachments_));
  }

  void run_next() {
    proto::Envelope reply;
    to_wire(link_->run(queue_.front()), *reply.mutable_tally());
    queue_.pop_front();
    mailbox_.send(0, tag_, reply);
  }

  void drop_point() {
    queue_.clear();
    link_.reset();
  }

  Mailbox& mailbox_;
  Attachments attachments_;
  std::optional<WholeLink> link_;
  std::deque<BatchId> queue_;
  int tag_ = 0;
  bool ended_ = false;
};

}  // namespace

WholeLink::WholeLink(const PointSpec& spec)
    : point_(spec), code_(point_.make_code()), sender_(point_, *code_, nullptr), link_(make_in_process_link({})) {
  link_->lane(0).start_point(0, spec, 1);
}

Tally WholeLink::run(BatchId id) {
  Batch batch = sender_.make(id).value();
  Lane& lane = link_->lane(0);
  lane.send(batch);
  return lane.receive();
}

void work_for_first_rank(Mailbox& mailbox) { Worker(mailbox).run(); }

}  // namespace noisewire
