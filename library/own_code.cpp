#include <noisewire/noisewire.h>

#include <limits>

#include "common/codes/foreign.h"
#include "common/spec/numbers.h"

namespace noisewire::api {
namespace {

ForeignParts frame_by_frame(const OwnCode& own) {
  const PlainEncode encode = [own](std::span<const std::uint8_t> info, std::span<std::uint8_t> coded) {
    for (std::size_t frame = 0; frame < info.size() / own.k; ++frame)
      own.encode(info.subspan(frame * own.k, own.k), coded.subspan(frame * own.n, own.n));
  };
  const PlainDecode decode = [own](std::span<const float> llrs, std::span<std::uint8_t> info,
                                   std::span<std::uint8_t> flags) {
    for (std::size_t frame = 0; frame < flags.size(); ++frame)
      flags[frame] = own.decode(llrs.subspan(frame * own.n, own.n), info.subspan(frame * own.k, own.k)) ? 0 : 1;
  };
  return {[encode] { return PlainEncode(encode); }, [decode] { return PlainDecode(decode); }};
}

}  // namespace

void add_code(const std::string& name, const Settings& defaults, std::function<OwnCode(const Settings&)> make) {
  constexpr double kLargest = std::numeric_limits<double>::max();
  CodeEntry entry{.about = {.name = normal_name(name), .example = name}};
  for (const auto& [key, initial] : defaults) {
    entry.about.params.push_back({.key = normal_name(key),
                                  .kind = Param::kReal,
                                  .initial = format_real(initial),
                                  .min = -kLargest,
                                  .max = kLargest});
  }
  entry.make = [name, defaults, make = std::move(make)](Params& given, const CodeContext& /*context*/) {
    Settings settings = defaults;
    for (auto& [key, value] : settings) value = given.real(normal_name(key));
    const OwnCode own = make(settings);
    if (own.k == 0 || own.k > own.n || !own.encode || !own.decode)
      throw BadInput("{} needs k from 1 to n, an encoder and a decoder", name);
    return make_foreign_code({.k = own.k, .n = own.n}, nullptr, frame_by_frame(own));
  };
  add_to_catalogue(std::move(entry));
}

}  // namespace noisewire::api
