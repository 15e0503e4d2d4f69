#pragma once

#include <functional>

#include "common/noise/channel_model.h"
#include "common/spec/params.h"

namespace noisewire {

struct ChannelEntry {
  Described about;
  /// `rate` is that of the code in use, which Eb/N0 needs, or nothing where no code is named.
  std::function<std::shared_ptr<const ChannelModel>(Params& given, std::optional<double> rate)> make;
};

/// A key whose value is a probability.
Param chance_param(std::string key, std::string help);

/// The `p` of channels without memory. They share it, so that one sweep covers them all.
Param damage_param();

const std::vector<ChannelEntry>& channel_catalogue();

/// Throws BadInput.
Made<ChannelModel> make_channel(std::string_view spec, std::optional<double> rate,
                                const Attachments& attachments = Attachments::from_disk());

}  // namespace noisewire
