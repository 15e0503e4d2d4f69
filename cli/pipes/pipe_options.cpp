#include "cli/pipes/pipe_options.h"

#include "cli/pipes/padding.h"
#include "common/app/shared_options.h"
#include "common/measure/link.h"
#include "common/support/cores.h"

namespace noisewire {

Option text_option() { return {"text", "", "One frame a line, as 0 and 1, with nothing added"}; }

PipePlan plan_pipe(const Arguments& arguments, const Shape& shape, Observations::Kind kind) {
  const std::size_t unit = whole_byte_blocks(shape),
                    blocks = divide_up(BatchPlan(shape, kind).most_blocks(), unit) * unit;
  const std::size_t threads = given_threads(arguments).value_or(usable_cores());
  return {blocks, threads_within_memory(threads, blocks * shape.block_channel_bits())};
}

}  // namespace noisewire
