#include "common/codes/catalogue.h"

#include "common/codes/algebraic/algebraic.h"
#include "common/codes/hamming.h"
#include "common/codes/interleave.h"
#include "common/codes/none.h"
#include "common/codes/parity.h"
#include "common/codes/repetition.h"
#include "common/codes/turbo/turbo.h"

namespace noisewire {
namespace {

constexpr std::size_t kMaxChainLength = 8;

}  // namespace

const std::vector<CodeEntry>& code_catalogue() {
  static const std::vector<CodeEntry> entries = {
      none_entry(), parity_entry(),       repetition_entry(), hamming_entry(),
      bch_entry(),  reed_solomon_entry(), turbo_entry(),      interleave_entry(),
  };
  return entries;
}

Made<Code> make_code(std::string_view spec, const ChannelModel* channel, const Attachments& attachments) {
  std::vector<Spec> chain = parse_chain(spec);
  if (chain.size() > kMaxChainLength) throw BadInput("a chain may have {} links at most", kMaxChainLength);
  std::shared_ptr<const Code> code;
  for (Spec& link : chain) {
    const CodeEntry& entry = find_entry(code_catalogue(), link.name, "code");
    if (entry.follows && !code) throw BadInput("{} follows a code, as in {}", link.name, entry.about.example);
    if (!entry.follows && code) throw BadInput("{} cannot follow another code; only interleave can", link.name);
    Params params(entry.about, link, attachments);
    code = entry.make(params, {channel, code});
    link = params.full_spec();
    if (const std::size_t bits = code->shape().block_channel_bits(); bits > kMaxBlockBits)
      throw BadInput("'{}' makes blocks of {} channel bits; the most is {}", spec, bits, kMaxBlockBits);
  }
  return {format_chain(chain), std::move(code)};
}

}  // namespace noisewire
