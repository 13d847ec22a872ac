#pragma once

// toml++, as every reader of TOML must include it. Only the headers are used: linking the shared library
// would add to every command's start-up.
#define TOML_HEADER_ONLY 1
#define TOML_ENABLE_FORMATTERS 0
// toml++ 3.3 asserts, or assumes, things that malformed input makes false; its errors follow.
#define TOML_ASSERT(condition) static_assert(true)
#pragma push_macro("NDEBUG")
#undef NDEBUG
#include <toml++/toml.h>
#pragma pop_macro("NDEBUG")
