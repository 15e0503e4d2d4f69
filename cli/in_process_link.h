#pragma once

#include <filesystem>

#include "common/measure/link.h"

namespace noisewire {

/// The channel's and the receiver's stages, run on the sender's threads with no socket between them.
std::unique_ptr<Link> make_in_process_link(const std::optional<std::filesystem::path>& output,
                                           const std::optional<std::filesystem::path>& record = {});

}  // namespace noisewire
