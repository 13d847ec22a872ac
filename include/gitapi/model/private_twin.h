#pragma once

#include <string>
#include <string_view>

// Many a package keeps its implementation in a private twin, as pytest does in _pytest.
namespace gitapi {

inline std::string private_twin_of(const std::string& package) { return '_' + package; }

// The name in the package that a private twin implements. Any other name stays as it is.
inline std::string_view public_twin_of(std::string_view name) { return name.substr(name.starts_with('_')); }

}  // namespace gitapi
