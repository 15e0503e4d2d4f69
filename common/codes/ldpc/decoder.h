#pragma once

#include "common/codes/code.h"
#include "common/codes/ldpc/arithmetic.h"
#include "common/codes/ldpc/graph.h"

namespace noisewire::ldpc {

struct DecoderSettings {
  std::size_t iterations = 0;
  Rule rule = Rule::kMinSum;
};

std::unique_ptr<SoftDecoder> make_decoder(const Graphs& graphs, const DecoderSettings& settings);
std::unique_ptr<SteppedDecoder> make_stepped_decoder(const Graphs& graphs, const DecoderSettings& settings);

}  // namespace noisewire::ldpc
