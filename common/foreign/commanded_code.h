#pragma once

#include "common/foreign/coprocess.h"
#include "common/measure/point.h"

namespace noisewire {

/// The point's code, encoded by `encoder` if it is `custom` and decoded by `decoder` up to its `+external`.
Made<Code> make_commanded_code(const Point& point, const std::optional<UserCommand>& encoder,
                               const std::optional<UserCommand>& decoder);

bool is_custom(std::string_view code);
bool is_external(std::string_view code);
/// `code` with `+external` after its last code, ahead of any interleavers.
std::string marked_external(std::string_view code, const std::string& name);

/// A short name for a command's results, which differs from another command's.
std::string name_for_command(std::string_view line);

}  // namespace noisewire
