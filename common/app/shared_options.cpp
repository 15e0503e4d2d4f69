#include "common/app/shared_options.h"

#include "common/measure/link.h"
#include "common/support/errors.h"

namespace noisewire {

Option json_option() { return {"json", "", "Print JSON instead of a table"}; }

Option threads_option(const std::string& pieces) {
  return {"threads", "N", "How many " + pieces + " to work on at once (default: one per core)"};
}

std::optional<std::size_t> given_threads(const Arguments& arguments) {
  return arguments.count("threads", 1, kMaxThreads);
}

std::optional<std::uint64_t> given_seed(const Arguments& arguments) { return arguments.count("seed", 0, UINT64_MAX); }

void refuse_together(const Arguments& arguments, const std::string& one, const std::string& other) {
  if (arguments.has(one) && arguments.has(other))
    throw BadInput("--{} and --{} do not go together; give one", one, other);
}

}  // namespace noisewire
