#include "checkout.h"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>

namespace gitapi::test {

namespace fs = std::filesystem;

Checkout::Checkout() {
  source_.write("docs/guide.txt", "first\n");
  write_module(source_, {"a"});
  source_.commit("Add a");
  write_module(source_, {"a", "b"});
  source_.commit("Add b");
  source_.tag("v1");
  source_.write("docs/guide.txt", "second\n");
  source_.commit("Edit the guide");
  write_module(source_, {"a", "b", "c"});
  source_.commit("Add c");
}

void write_module(const TempFolder& folder, const Words& functions) {
  Words members;
  for (const std::string& name : functions) members.push_back(name + "(x)");
  folder.write(kModule, module_golden("net", members));
}

Words said_in(const RunResult& result) {
  EXPECT_EQ(result.exit_code, 0) << result.err;
  std::istringstream stream(result.out);
  Words all;
  for (nlohmann::json review; !(stream >> std::ws).eof() && stream >> review;) {
    Words lines;
    for (const auto& finding : review.at("findings")) {
      lines.push_back(finding.value("kind", "") + " " + finding.value("symbol", ""));
    }
    for (const auto& note : review.value("diagnostics", nlohmann::json::array())) {
      lines.push_back(note.value("level", "") + " " + note.value("file", "") + ": " +
                      note.value("message", ""));
    }
    std::sort(lines.begin(), lines.end());
    all.insert(all.end(), lines.begin(), lines.end());
  }
  return all;
}

Words said(const RunOptions& options, Words arguments) {
  arguments.insert(std::find(arguments.begin(), arguments.end(), "--"), "--format=json");
  return said_in(run_gitapi(arguments, options));
}

Words said(const TempFolder& folder, const Words& arguments) {
  return said({.cwd = folder.path()}, arguments);
}

void expect_refusal(const RunResult& result, const Words& words) {
  EXPECT_EQ(result.exit_code, 2) << result.err;
  EXPECT_EQ(result.out, "");
  EXPECT_THAT(lines_of(result.err), testing::SizeIs(1));
  for (const std::string& word : words) EXPECT_THAT(result.err, HasSubstr(word));
}

std::map<std::string, std::string> contents_of(const TempFolder& folder) {
  std::map<std::string, std::string> contents;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder.path())) {
    contents[entry.path()] = entry.is_regular_file() ? read_file(entry.path()) : "";
  }
  return contents;
}

RunResult run_unprivileged(const TempFolder& folder, const Words& arguments) {
  if (geteuid() != 0) return run_gitapi(arguments, {.cwd = folder.path()});
  // The build folder may be closed to other users.
  const TempFolder home;
  fs::copy_file(GITAPI_BINARY, home.path("gitapi"));
  output_of({"chown", "-R", "65534:65534", folder.path(), home.path()});
  Words command = {"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups", home.path("gitapi")};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return run(command, {.cwd = folder.path(), .env = {{"HOME", home.path()}}});
}

}  // namespace gitapi::test
