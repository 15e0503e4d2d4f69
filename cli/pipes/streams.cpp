#include "cli/pipes/streams.h"

#include <fcntl.h>

#include <algorithm>
#include <future>
#include <mutex>
#include <optional>

#include "common/support/cores.h"
#include "common/support/descriptor.h"
#include "common/support/errors.h"
#include "common/support/output_file.h"

namespace noisewire {
namespace {

/// A pipe's usual 64 KiB would make neighbours in a pipeline take turns in small steps.
void widen_pipes() {
  static std::once_flag once;
  std::call_once(once, [] {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO}) fcntl(stream, F_SETPIPE_SZ, 1 << 20);
  });
}

/// Hands out pieces, each with a promise to keep once it is written, and the promise of the piece before.
class PieceReader {
 public:
  struct Turn {
    Piece piece;
    std::future<void> before;
    std::promise<void> written;
  };

  PieceReader(std::size_t piece_bytes, std::size_t last_bytes) : piece_bytes_(piece_bytes), last_bytes_(last_bytes) {}

  std::optional<Turn> next(Buffer<std::uint8_t>& space) {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(ended_, true)) return std::nullopt;
    const auto room = space.take(piece_bytes_ + last_bytes_);
    std::ranges::copy(ahead_, room.begin());
    const std::size_t filled = ahead_.size() + read_fully(room.subspan(ahead_.size())).size();
    ended_ = filled < room.size();
    ahead_.assign(room.data() + piece_bytes_, room.data() + room.size());
    Turn turn{.piece = {room.first(ended_ ? filled : piece_bytes_), ended_}};
    turn.before = std::exchange(latest_, turn.written.get_future());
    return turn;
  }

 private:
  const std::size_t piece_bytes_, last_bytes_;
  std::mutex mutex_;
  std::vector<std::uint8_t> ahead_;
  std::future<void> latest_;
  bool ended_ = false;
};

}  // namespace

std::span<std::uint8_t> read_available(std::span<std::uint8_t> room) {
  widen_pipes();
  const ssize_t got = read(STDIN_FILENO, room.data(), room.size());
  if (got < 0) throw Failure("cannot read standard input: {}", last_error());
  return room.first(got);
}

std::span<std::uint8_t> read_fully(std::span<std::uint8_t> room) {
  std::size_t filled = 0;
  for (std::size_t got = 1; got > 0 && filled < room.size(); filled += got)
    got = read_available(room.subspan(filled)).size();
  return room.first(filled);
}

void write_output(std::span<const std::uint8_t> bytes) {
  print_result({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

void transform_input(std::size_t piece_bytes, std::size_t last_bytes, std::size_t threads,
                     const std::function<PieceWorker()>& make_worker) {
  PieceReader reader(piece_bytes, last_bytes);
  in_parallel(threads, [&](std::size_t) {
    Buffer<std::uint8_t> space;
    PieceWorker worker;
    while (auto turn = reader.next(space)) {
      try {
        if (!worker) worker = make_worker();
        const auto output = worker(turn->piece);
        if (turn->before.valid()) turn->before.get();
        write_output(output);
        turn->written.set_value();
      } catch (...) {
        turn->written.set_exception(std::current_exception());
        throw;
      }
    }
  });
}

}  // namespace noisewire
