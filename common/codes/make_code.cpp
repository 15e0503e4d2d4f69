#include "common/codes/catalogue.h"
#include "common/codes/concatenation.h"

#include <algorithm>

namespace noisewire {
namespace {

constexpr std::size_t kMaxChainLength = 8;

const CodeEntry& entry_of(const Spec& link) { return find_entry(code_catalogue(), link.name, "code"); }

/// In `ldpc:file=H+v2`, v2 may be a code that is misspelt or the end of the path.
void refuse_cut_paths(std::span<const Spec> chain) {
  for (std::size_t at = 1; at < chain.size(); ++at) {
    const std::vector<Spec::Setting>& before = chain[at - 1].settings;
    const auto is_named = [&](const CodeEntry& entry) { return entry.about.name == chain[at].name; };
    if (!before.empty() && before.back().key == "file" && std::ranges::none_of(code_catalogue(), is_named))
      throw BadInput(R"(there is no code called '{}'; if it is part of the path, quote that: file="a+b")",
                     chain[at].name);
  }
}

/// A code and the interleavers after it.
using Stage = std::span<Spec>;

std::vector<Stage> stages_of(std::span<Spec> chain) {
  std::vector<Stage> stages;
  for (std::size_t first = 0, end = 1; first < chain.size(); first = end++) {
    while (end < chain.size() && entry_of(chain[end]).follows) ++end;
    stages.push_back(chain.subspan(first, end - first));
  }
  return stages;
}

/// Makes a chain, and completes its specs.
struct ChainMaker {
  /// It starts from the channel, since what a decoder gets depends on the code inside it.
  std::shared_ptr<const Code> make(std::vector<Stage> stages, const ChannelModel* channel) const {
    std::shared_ptr<const Code> chain = make_stage(stages.back(), {.channel = channel});
    const ChannelModel* heard = channel;
    for (stages.pop_back(); !stages.empty(); stages.pop_back(), heard = nullptr) {
      Spec unsettled = stages.back().front();
      const bool erase = erasing_helps(make_stage({&unsettled, 1}, {})->symbol_bits(), chain->shape(), heard);
      const auto source = erase ? CodeContext::kInnerErasures : CodeContext::kInnerBits;
      chain = checked(concatenate(make_stage(stages.back(), {.channel = channel, .source = source}), chain, erase));
    }
    return chain;
  }

  std::shared_ptr<const Code> make_stage(Stage links, CodeContext context) const {
    for (Spec& link : links) {
      const CodeEntry& entry = entry_of(link);
      if (entry.follows && !context.outer)
        throw BadInput("{} follows a code, as in {}", link.name, entry.about.example);
      Params params(entry.about, link, attachments);
      context.outer = checked(entry.make(params, context));
      link = params.full_spec();
    }
    return context.outer;
  }

  std::shared_ptr<const Code> checked(std::shared_ptr<const Code> code) const {
    if (const std::size_t bits = code->shape().block_channel_bits(); bits > kMaxBlockBits)
      throw BadInput("'{}' makes blocks of {} channel bits; the most is {}", typed, bits, kMaxBlockBits);
    return code;
  }

  std::string_view typed;
  const Attachments& attachments;
};

}  // namespace

Made<Code> make_code(std::string_view spec, const ChannelModel* channel, const Attachments& attachments) {
  std::vector<Spec> chain = parse_chain(spec);
  if (chain.size() > kMaxChainLength) throw BadInput("a chain may have {} links at most", kMaxChainLength);
  refuse_cut_paths(chain);
  std::shared_ptr<const Code> code = ChainMaker{spec, attachments}.make(stages_of(chain), channel);
  return {format_chain(chain), std::move(code)};
}

}  // namespace noisewire
