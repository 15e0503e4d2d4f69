#include "common/app/taken_paths.h"

#include "common/support/errors.h"
#include "common/support/output_file.h"

namespace noisewire {

void TakenPaths::claim_for_output(const std::string& option, const std::string& path) {
  for (const auto& [other, purpose] : purposes_)
    if (same_file(path, other)) throw BadInput("--{} {} is {}; choose another", option, path, purpose);
  check_writable(path);
  add("also --" + option, path);
}

}  // namespace noisewire
