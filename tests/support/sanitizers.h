#pragma once

namespace noisewire {

/// Whether this build has a sanitizer, which reserves terabytes of addresses and holds on to freed memory.
inline constexpr bool kSanitized = NOISEWIRE_SANITIZED;

}  // namespace noisewire
