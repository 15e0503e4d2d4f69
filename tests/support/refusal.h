#pragma once

#include <gmock/gmock.h>

#include "common/support/errors.h"

namespace noisewire {

/// Matches a function that throws BadInput with `cause` in its message.
inline auto IsRefusedNaming(const std::string& cause) {
  return testing::ThrowsMessage<BadInput>(testing::HasSubstr(cause));
}

}  // namespace noisewire
