#include "mpi/mailbox.h"

#include <thread>

#include "common/support/errors.h"

namespace noisewire {

// MPI's default error handler ends the job, so its calls' results need no checks.

Mailbox::Mailbox() {
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks_);
}

Mailbox::~Mailbox() {
  for (Outgoing& letter : outgoing_)
    MPI_Waitall(static_cast<int>(letter.requests.size()), letter.requests.data(), MPI_STATUSES_IGNORE);
  MPI_Finalize();
}

void Mailbox::send(int first, int end, int tag, const proto::Envelope& envelope) {
  Outgoing& letter = outgoing_.emplace_back(Outgoing{envelope.SerializeAsString()});
  for (int to = first; to < end; ++to) {
    MPI_Isend(letter.bytes.data(), static_cast<int>(letter.bytes.size()), MPI_BYTE, to, tag, MPI_COMM_WORLD,
              &letter.requests.emplace_back());
  }
  for (int sent = 1; sent != 0 && !outgoing_.empty();) {
    std::vector<MPI_Request>& oldest = outgoing_.front().requests;
    MPI_Testall(static_cast<int>(oldest.size()), oldest.data(), &sent, MPI_STATUSES_IGNORE);
    if (sent != 0) outgoing_.pop_front();
  }
}

std::optional<Mailbox::Letter> Mailbox::try_receive() {
  int waiting = 0, size = 0;
  MPI_Status status{};
  // A probe that finds nothing still moves messages along, so a second may find one.
  for (int tries = 0; tries < 2 && waiting == 0; ++tries)
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &waiting, &status);
  if (waiting == 0) return std::nullopt;
  MPI_Get_count(&status, MPI_BYTE, &size);
  std::string bytes(size, '\0');
  MPI_Recv(bytes.data(), size, MPI_BYTE, status.MPI_SOURCE, status.MPI_TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  Letter letter{status.MPI_SOURCE, status.MPI_TAG};
  if (!letter.envelope.ParseFromString(bytes)) throw Failure("rank {} sent a malformed message", letter.from);
  return letter;
}

Mailbox::Letter Mailbox::receive() {
  for (;; pause())
    if (auto letter = try_receive()) return std::move(*letter);
}

void Mailbox::pause() { std::this_thread::sleep_for(std::chrono::microseconds(200)); }

}  // namespace noisewire
