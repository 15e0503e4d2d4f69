#include "sender/external_points.h"

#include <algorithm>

#include "common/foreign/commanded_code.h"

namespace noisewire {

void add_external_points(Arguments& arguments, const std::string& decoder_name) {
  const std::vector<std::string> typed = arguments.all("code");
  const bool custom = std::ranges::any_of(typed, is_custom), marked = std::ranges::any_of(typed, is_external);
  if (custom != arguments.has("encoder-command"))
    throw BadInput("--code custom:n=N,k=K and --encoder-command go together; give both");
  if (decoder_name.empty() && (custom || marked))
    throw BadInput("that code needs --decoder-command, given to run or to the receiver");
  if (decoder_name.empty() || marked) return;

  std::vector<std::string> codes;
  for (const std::string& code : typed) {
    if (is_custom(code)) {
      if (parse_chain(marked_external(code, decoder_name))[1].name != "external")
        throw BadInput("a custom code may be followed by interleavers, but not chained to another code");
      codes.push_back(marked_external(code, name_for_command(decoder_name + *arguments.text("encoder-command"))));
      continue;
    }
    // A custom code's decoder is no use to the codes that it is compared with, and one file is kept of a send.
    if (!custom) codes.push_back(marked_external(code, decoder_name));
    if (custom || !arguments.has("file")) codes.push_back(code);
  }
  arguments.set("code", codes);
}

}  // namespace noisewire
