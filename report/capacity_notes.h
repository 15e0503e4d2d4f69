#pragma once

#include <optional>
#include <string>

#include "common/noise/channel_model.h"

// What a report must say beside some channels' capacity.

namespace noisewire {

/// "fitted" or "measured", or nothing for a formula.
std::optional<std::string> capacity_basis_of(const ChannelModel& channel);
/// The words that follow such a capacity, with a space before them; empty for a formula.
std::string capacity_label(const std::optional<std::string>& basis);

/// What equally likely inputs allow, on a lopsided channel.
std::optional<double> capacity_uniform_of(const ChannelModel& channel);

/// What each mark of a trace was taken for; empty for another channel.
std::string meaning_of_a_mark(const std::string& channel_spec);

}  // namespace noisewire
