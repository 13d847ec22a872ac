#include "case_files.h"

#include <fmt/format.h>

#include <cctype>
#include <filesystem>
#include <set>

#include "formats/shared/text_proto_files.h"
#include "gitapi/formats/golden/file_name.h"
#include "gitapi/model/text.h"
#include "support/api_text.h"

namespace gitapi::test {
namespace {

std::vector<std::string> items_of(std::string_view text, char separator) {
  std::vector<std::string> items;
  for (std::string_view item : split(text, separator)) {
    item.remove_prefix(std::min(item.find_first_not_of(' '), item.size()));
    if (!item.empty()) items.emplace_back(item.substr(0, item.find_last_not_of(' ') + 1));
  }
  return items;
}

void add_file(std::string_view line, Files& files) {
  const std::string_view head = line.substr(0, line.find(':'));
  const std::string body(line.substr(std::min(head.size() + 1, line.size())));
  const std::vector<std::string> parts = items_of(head, '<');
  const std::vector<std::string> words = items_of(parts.at(0), ' ');
  const std::string_view form = last_part(words.at(0), '/');
  const std::string folder(form == words[0] ? "v1" : parent_of(words[0], '/'));
  const std::string& name = words.at(1);
  const std::string golden = folder + "/" + formats::golden::golden_file_name(name);
  if (form == "module") {
    files[golden] = module_golden(name, items_of(body, ';'));
  } else if (form == "class") {
    files[golden] = class_golden(name, items_of(parts.at(1), ','), items_of(body, ';'));
  } else if (form == "message") {
    files[golden] = fmt::format("path: \"{}\"\ntf_proto {{\n  descriptor {{ {} }}\n}}\n", name, body);
  } else if (form == "op") {
    files[folder + "/" + formats::api_def_file_name(name)] =
        fmt::format("op {{\n  graph_op_name: \"{}\"\n {}\n}}\n", name, body);
  } else if (form == "registry") {
    files["ops/ops.pbtxt"] += fmt::format("op {{\n  name: \"{}\"\n {}\n}}\n", name, body);
  } else if (form == "source") {
    files[name] += body.substr(std::min<std::size_t>(1, body.size())) + "\n";
  } else if (form == "lines") {
    for (const std::string& item : items_of(body, '|')) files[name] += item + "\n";
  } else {
    const auto [file, is_first] = files.try_emplace(name, body);
    if (!is_first) file->second += "\n" + body;
  }
}

// "A new class" in python/cases/symbol.txt is the test python_symbol_a_new_class.
std::string test_name(const std::filesystem::path& file, const std::string& title) {
  std::string name;
  const std::string folder = file.parent_path().parent_path().filename();
  for (const char c : lower_case(fmt::format("{} {} {}", folder, file.stem().string(), title))) {
    if (std::isalnum(static_cast<unsigned char>(c)) != 0) {
      name += c;
    } else if (!name.ends_with('_')) {
      name += '_';
    }
  }
  return name;
}

void read_cases(const std::filesystem::path& file, std::vector<Case>& cases) {
  for (const std::string& line : items_of(read_file(file), '\n')) {
    const std::string rest = line.substr(std::min<std::size_t>(2, line.size()));
    if (line[0] == '=') cases.push_back({test_name(file, rest)});
    if (line[0] == '-' || line[0] == '.') add_file(rest, cases.back().before);
    if (line[0] == '+' || line[0] == '.') add_file(rest, cases.back().after);
    if (line[0] == '>') cases.back().expected.push_back(rest);
  }
}

}  // namespace

std::vector<Case> all_cases() {
  std::set<std::filesystem::path> files;
  for (const auto& file : std::filesystem::recursive_directory_iterator(GITAPI_SOURCE_DIR "/tests")) {
    if (file.path().parent_path().filename() == "cases") files.insert(file.path());
  }
  std::vector<Case> cases;
  for (const std::filesystem::path& file : files) read_cases(file, cases);
  return cases;
}

}  // namespace gitapi::test
