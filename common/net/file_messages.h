#pragma once

#include "common/measure/glimpse.h"
#include "common/measure/point.h"
#include "common/net/framing.h"

namespace noisewire {

// What travels ahead of a file, and what comes back of it.

void to_wire(const FileHeader& header, proto::FileHeader& wire);
FileHeader from_wire(const proto::FileHeader& wire);

void to_wire(const std::vector<Glimpse>& glimpses, proto::Done& wire);
/// Throws Failure where the sizes within a glimpse disagree.
std::vector<Glimpse> from_wire(const proto::Done& wire);

}  // namespace noisewire
