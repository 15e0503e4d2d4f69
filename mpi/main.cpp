#include "cli/run_arguments.h"
#include "common/app/program.h"
#include "common/support/errors.h"
#include "common/support/interrupt.h"
#include "mpi/rank_runner.h"
#include "mpi/worker.h"
#include "sender/options.h"
#include "sender/run_experiment.h"

namespace noisewire {
namespace {

Command mpi_command(RankRunner& runner) {
  return {.name = "noisewire-mpi run",
          .summary = "Measures codes as `noisewire run` does, with the same counts, on one MPI rank for each core.",
          .example = "mpirun -n 2 noisewire-mpi run --code turbo --channel awgn --sweep ebn0=0.2:0.2:0.6",
          .options = join_options({{experiment_file_option()}, link_options(), measuring_options()}),
          .run = [&runner](const Arguments& given) {
            const Experiment experiment(with_experiment_file(given));
            if (experiment.file) throw BadInput("noisewire-mpi measures codes; noisewire send sends files");
            return run_experiment(experiment, runner);
          }};
}

}  // namespace
}  // namespace noisewire

int main(int argc, char** argv) {
  using namespace noisewire;
  Mailbox mailbox;
  if (mailbox.rank() > 0) {
    note_interrupts();  // Rank 0 acts on them, and needs this one until it has.
    work_for_first_rank(mailbox);
    return kDone;
  }
  RankRunner runner(mailbox);
  const std::span<char* const> words(argv + 1, argv + argc);
  return run_program(mpi_command(runner), words.subspan(!words.empty() && words[0] == std::string("run") ? 1 : 0));
}
