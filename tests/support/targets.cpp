#include "tests/support/targets.h"

#include <gtest/gtest.h>
#include <hwy/targets.h>

namespace noisewire {

void on_every_target(const std::function<void()>& check) {
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace noisewire
