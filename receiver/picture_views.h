#pragma once

#include "common/measure/glimpse.h"
#include "common/picture/picture.h"

namespace noisewire {

/// The views for a glimpse of three versions of one picture.
std::vector<PictureView> views_of(const Picture& sent, const Picture& undecoded, const Picture& decoded);

}  // namespace noisewire
