#pragma once

#include <string>
#include <vector>

#include "common/noise/channel_model.h"

namespace noisewire::advise {

struct Rung {
  std::string code;
  double rate = 0;
};

/// Codes that differ in little but their rate, from the highest down, so that each should be safer than the last.
using Ladder = std::vector<Rung>;

std::vector<std::string> family_names();

/// A family's candidates whose blocks fit in `max_delay`, the likeliest ladder first. Interleavers are among them if
/// the channel has memory.
std::vector<Ladder> ladders_of(const std::string& family, const ChannelModel& channel, std::size_t max_delay);

}  // namespace noisewire::advise
