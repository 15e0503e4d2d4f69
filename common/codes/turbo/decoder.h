#pragma once

#include "common/codes/turbo/iterations.h"

namespace noisewire::turbo {

std::unique_ptr<SoftDecoder> make_decoder(const Layout& layout, const DecoderSettings& settings);
std::unique_ptr<SteppedDecoder> make_stepped_decoder(const Layout& layout, const DecoderSettings& settings);

}  // namespace noisewire::turbo
