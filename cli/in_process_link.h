#pragma once

#include "common/measure/link.h"
#include "receiver/receiver_stage.h"

namespace noisewire {

/// The channel's and the receiver's stages, run on the sender's threads with no socket between them.
std::unique_ptr<Link> make_in_process_link(const ReceiverSettings& receiver,
                                           const std::optional<std::filesystem::path>& record = {});

}  // namespace noisewire
