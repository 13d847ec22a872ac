#include "cli/io/rewrites.h"

#include <fmt/format.h>

#include <filesystem>

#include "cli/io/atomic_file.h"
#include "cli/io/messages.h"
#include "gitapi/git/patch.h"
#include "gitapi/model/error.h"

namespace gitapi::cli {
namespace {

// git quotes a name with a control character, a quote or a backslash, and ends one with a space by a tab.
std::string patch_name(const std::string& name) {
  std::string quoted;
  for (const char c : name) {
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += c >= 0 && c < ' ' ? fmt::format("\\{:03o}", static_cast<int>(c)) : std::string(1, c);
  }
  if (quoted != name) return '"' + quoted + '"';
  return name.find(' ') == std::string::npos ? name : name + '\t';
}

}  // namespace

bool store(const impact::Rewrite& rewrite) {
  try {
    write_whole(rewrite.path, rewrite.after);
    return true;
  } catch (const Error& error) {
    say(error.what());
    return false;
  }
}

std::string patch_of(const impact::Rewrite& rewrite) {
  const std::string name = std::filesystem::path(rewrite.shown).relative_path();
  return fmt::format("--- {}\n+++ {}\n{}", patch_name("a/" + name), patch_name("b/" + name),
                     git::hunks_between(rewrite.before, rewrite.after));
}

}  // namespace gitapi::cli
