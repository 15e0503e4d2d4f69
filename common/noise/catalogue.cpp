#include "common/noise/catalogue.h"

#include "common/noise/awgn.h"
#include "common/noise/bsc.h"
#include "common/noise/erasure.h"
#include "common/noise/gilbert.h"
#include "common/noise/rayleigh.h"
#include "common/noise/resonance.h"
#include "common/noise/trace.h"
#include "common/noise/z_channel.h"

namespace noisewire {

Param chance_param(std::string key, std::string help) {
  return {.key = std::move(key), .help = std::move(help), .kind = Param::kReal, .min = 0, .max = 1};
}

Param damage_param() { return chance_param("p", "chance that the noise strikes a bit"); }

const std::vector<ChannelEntry>& channel_catalogue() {
  static const std::vector<ChannelEntry> entries = {
      bsc_entry(), gilbert_entry(), burst_entry(), awgn_entry(),      rayleigh_entry(),
      bec_entry(), z_entry(),       trace_entry(), resonance_entry(),
  };
  return entries;
}

Made<ChannelModel> make_channel(std::string_view spec, std::optional<double> rate, const Attachments& attachments) {
  const std::vector<Spec> chain = parse_chain(spec);
  if (chain.size() > 1)
    throw BadInput("'{}' names {} channels; only codes chain with +, so quote a path that has one", spec, chain.size());
  const ChannelEntry& entry = find_entry(channel_catalogue(), chain[0].name, "channel");
  Params params(entry.about, chain[0], attachments);
  auto model = entry.make(params, rate);
  return {format_chain({params.full_spec()}), std::move(model)};
}

}  // namespace noisewire
