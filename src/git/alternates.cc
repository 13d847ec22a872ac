#include "git/alternates.h"

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>

#include "gitapi/model/disk_file.h"

namespace gitapi::git {
namespace {

namespace fs = std::filesystem;

constexpr int kMostAlternateSteps = 5;  // git's own

// Takes a string in C's quotes off the front. Where there is none, `text` stays whole.
std::optional<std::string> take_quoted(std::string_view& text) {
  constexpr std::string_view kLetters = "abfnrtv\\\"";
  constexpr std::string_view kMeanings = "\a\b\f\n\r\t\v\\\"";
  if (!text.starts_with('"')) return std::nullopt;
  std::string value;
  std::string_view rest = text.substr(1);
  for (std::size_t size = 1; !rest.empty() && rest[0] != '"'; rest.remove_prefix(size)) {
    unsigned char octal = 0;
    if (rest[0] != '\\') {
      value += rest[0];
      size = 1;
    } else if (rest.size() > 1 && kLetters.find(rest[1]) != std::string_view::npos) {
      value += kMeanings[kLetters.find(rest[1])];
      size = 2;
    } else if (rest.size() > 4 && std::from_chars(&rest[1], &rest[4], octal, 8).ptr == &rest[4]) {
      value += static_cast<char>(octal);
      size = 4;
    } else {
      return std::nullopt;
    }
  }
  if (rest.empty()) return std::nullopt;
  text = rest.substr(1);
  return value;
}

std::vector<std::string> listed_paths(std::string_view list, char separator) {
  std::vector<std::string> paths;
  while (!list.empty()) {
    std::optional<std::string> path = take_quoted(list);
    const std::string_view plain = list.substr(0, list.find(separator));
    if (!path && !plain.starts_with('#')) path = plain;
    if (path && !path->empty()) paths.push_back(std::move(*path));
    list.remove_prefix(std::min(plain.size() + 1, list.size()));
  }
  return paths;
}

// A folder that is not there is passed over, as git does, and one that is named twice counts once.
void add_object_folder(const fs::path& folder, int steps, std::vector<fs::path>& folders) {
  std::error_code error;
  fs::path real = fs::canonical(folder, error);
  if (error) real = fs::canonical(folder.lexically_normal(), error);
  if (error || std::ranges::find(folders, real) != folders.end()) return;
  folders.push_back(real);
  if (steps > kMostAlternateSteps || !fs::is_regular_file(real / "info/alternates", error)) return;
  const std::string list = bytes_on_disk(real / "info/alternates").value_or("");
  for (const std::string& path : listed_paths(list, '\n')) add_object_folder(real / path, steps + 1, folders);
}

}  // namespace

std::vector<fs::path> with_alternates(const fs::path& objects, std::string_view listed,
                                      const fs::path& start) {
  std::vector<fs::path> folders;
  add_object_folder(objects, 0, folders);
  for (const std::string& path : listed_paths(listed, ':')) add_object_folder(start / path, 1, folders);
  return folders;
}

}  // namespace gitapi::git
