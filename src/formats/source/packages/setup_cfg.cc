// setup.cfg, as setuptools and pbr read it.
#include <algorithm>

#include "formats/source/packages/project.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::source::packages {
namespace {

using IniSection = std::map<std::string, std::string>;  // a value keeps its line ends

// A line that is indented further than its key continues the value.
std::map<std::string, IniSection> ini_sections(std::string_view bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  std::map<std::string, IniSection> sections;
  IniSection* section = &sections[""];
  std::string* value = nullptr;
  std::size_t key_indent = 0;
  const std::string text = replaced(bytes, "\r", "\n");
  for (const std::string_view whole : split(text, '\n')) {
    const std::string_view line = trimmed(whole.substr(0, whole.find(" #")));
    if (line.empty() || line.starts_with('#') || line.starts_with(';')) continue;
    const std::size_t indent = whole.find_first_not_of(" \t");
    if (value != nullptr && indent > key_indent) {
      value->append("\n").append(line);
    } else if (line.starts_with('[')) {
      section = &sections[std::string(line.substr(1, line.find(']') - 1))];
      value = nullptr;
    } else if (const std::size_t sign = line.find_first_of("=:"); sign != std::string_view::npos) {
      value = &(*section)[replaced(lower_case(trimmed(line.substr(0, sign))), "-", "_")];
      *value = trimmed(line.substr(sign + 1));
      key_indent = indent;
    }
  }
  return sections;
}

Texts ini_list(std::string_view value, char separator = ',') {
  Texts items;
  for (const std::string_view item :
       split(value, value.find('\n') == std::string_view::npos ? separator : '\n')) {
    if (!trimmed(item).empty()) items.emplace_back(trimmed(item));
  }
  return items;
}

}  // namespace

Project read_setup_cfg(std::string_view bytes) {
  std::map<std::string, IniSection> sections = ini_sections(bytes);
  Project project{.exists = sections.contains("options") || sections["metadata"].contains("name"),
                  .name = sections["metadata"]["name"]};
  IniSection& options = sections["options"];
  IniSection& pbr = sections["files"];
  for (const std::string& entry : ini_list(options["package_dir"])) {
    if (const std::size_t sign = entry.find('='); sign != std::string::npos)
      project.folders[std::string(trimmed(entry.substr(0, sign)))] = plain_path(entry.substr(sign + 1));
  }
  if (pbr.contains("packages_root")) project.folders[""] = plain_path(pbr["packages_root"]);
  for (const std::string& list : {options["packages"], options["py_modules"], pbr["packages"]}) {
    for (const std::string& name : ini_list(list)) {
      if (name != "find:" && name != "find_namespace:") {
        project.modules.push_back({name});
        continue;
      }
      IniSection& find = sections["options.packages.find"];
      project.searches.push_back({.include = ini_list(find["include"]),
                                  .exclude = ini_list(find["exclude"]),
                                  .takes_namespaces = name != "find:"});
      if (find.contains("where")) project.searches.back().root = plain_path(find["where"]);
    }
  }
  project.needs.requirements = ini_list(options["install_requires"], ';');
  for (const auto& [name, list] : sections["options.extras_require"])
    project.needs.extras[name] = ini_list(list, ';');
  return project;
}

}  // namespace gitapi::formats::source::packages
