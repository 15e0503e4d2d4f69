#pragma once

#include <functional>

#include "common/codes/code.h"
#include "common/spec/params.h"

namespace noisewire {

/// What a code may depend on besides its own settings.
struct CodeContext {
  /// What its decoder is given. Default decoders should suit it.
  enum Source {
    kChannel,        ///< Whatever the channel puts out.
    kInnerBits,      ///< An inner decoder's decisions, all equally sure.
    kInnerErasures,  ///< The same, but a soft decoder gets LLRs of 0 where an inner frame was flagged.
  };

  /// Null while the channel is not settled, when only the code's shape is used. Valid during `make` alone.
  const ChannelModel* channel = nullptr;
  /// The code before it, for an entry that follows another.
  std::shared_ptr<const Code> outer;
  Source source = kChannel;
};

struct CodeEntry {
  Described about;
  /// Whether it stands after a `+`, as an interleaver does, rather than first.
  bool follows = false;
  /// Whether it needs a user's program to do its work.
  bool needs_program = false;
  std::function<std::shared_ptr<const Code>(Params& given, const CodeContext& context)> make;
};

const std::vector<CodeEntry>& code_catalogue();
/// For the library's users. No other thread may be using the catalogue. Throws BadInput if the name is taken.
void add_to_catalogue(CodeEntry entry);

/// Makes a code or a chain. Without a channel, defaults that depend on it are left out of the spec. Throws BadInput.
Made<Code> make_code(std::string_view spec, const ChannelModel* channel,
                     const Attachments& attachments = Attachments::from_disk());

}  // namespace noisewire
