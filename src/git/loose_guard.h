#pragma once

#include <filesystem>
#include <vector>

#include "git/library.h"

namespace gitapi::git {

// Packs are tried first, then the guard, then libgit2's loose objects.
inline constexpr int kGuardPriority = 2;

// libgit2 spins for ever on a loose object that is cut short, which is what a crash or a full disk leaves.
// This makes the read of such an object, in these folders, fail instead.
void guard_loose_objects(git_odb* objects, std::vector<std::filesystem::path> folders);

}  // namespace gitapi::git
