#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace noisewire {

/// The value of `key`, with the spec's other values held, at which the channel's capacity equals `rate`: of several,
/// the nearest to the spec's own. Nothing if there is none in the key's range, or if the rate leaves no room for noise.
/// Throws BadInput unless the spec is valid and gives `key` a real number.
std::optional<double> limit_of(std::string_view channel_spec, std::string_view key, double rate);

/// The key that sets the noise level: the first in the full spec. Throws BadInput.
std::string noise_key(std::string_view channel_spec);

}  // namespace noisewire
