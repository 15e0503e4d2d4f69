#pragma once

// For fmt::format. It left <fmt/core.h> in fmt 11; before that, the lighter header saves compiling time.

#include <fmt/core.h>

#if FMT_VERSION >= 110000
#include <fmt/format.h>
#endif
