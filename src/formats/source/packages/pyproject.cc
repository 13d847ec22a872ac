// pyproject.toml, with the tables of each build tool. A value of the wrong type counts as absent.
#include <fmt/format.h>

#include <algorithm>

#include "formats/source/packages/project.h"
#include "gitapi/model/limits.h"
#include "gitapi/model/text.h"
#include "gitapi/model/toml.h"
#include "gitapi/model/toml_nesting.h"

namespace gitapi::formats::source::packages {
namespace {

using Value = toml::node_view<const toml::node>;

std::string text_of(Value value, std::string_view otherwise = "") {
  return value.is_string() ? value.as_string()->get() : std::string(otherwise);
}

std::vector<Value> items_of(Value value) {
  std::vector<Value> items;
  if (!value.is_array()) return items;
  for (const toml::node& item : *value.as_array()) items.emplace_back(item);
  return items;
}

std::vector<std::pair<std::string, Value>> entries_of(Value value) {
  std::vector<std::pair<std::string, Value>> entries;
  if (!value.is_table()) return entries;
  for (const auto& [key, item] : *value.as_table()) entries.emplace_back(key.str(), item);
  return entries;
}

Texts texts_of(Value value) {
  Texts texts;
  for (const Value item : value.is_string() ? std::vector{value} : items_of(value)) {
    if (item.is_string()) texts.push_back(text_of(item));
  }
  return texts;
}

void read_metadata(Value table, Project& project) {
  project.name = text_of(table["name"]);
  // PEP 794 writes "_impl; private".
  for (const std::string& entry : texts_of(table["import-names"]))
    project.import_names.emplace_back(trimmed(std::string_view(entry).substr(0, entry.find(';'))));
  project.needs.requirements = texts_of(table["dependencies"]);
  for (const auto& [name, list] : entries_of(table["optional-dependencies"]))
    project.needs.extras[name] = texts_of(list);
}

void read_setuptools(Value tool, Project& project) {
  for (const auto& [name, folder] : entries_of(tool["package-dir"]))
    project.folders[name] = plain_path(text_of(folder));
  for (const char* key : {"packages", "py-modules"}) {
    for (const std::string& name : texts_of(tool[key])) project.modules.push_back({name});
  }
  for (const Value extension : items_of(tool["ext-modules"]))
    project.needs.compiled.push_back(text_of(extension["name"]));
  const Value find = tool["packages"]["find"];
  if (!find) return;
  Project::Search search{.include = texts_of(find["include"]),
                         .exclude = texts_of(find["exclude"]),
                         .takes_namespaces = find["namespaces"].value_or(true)};
  if (!find["where"]) project.searches.push_back(search);
  for (const std::string& root : texts_of(find["where"])) {
    search.root = plain_path(root);
    project.searches.push_back(search);
  }
}

void read_hatch(Value build, Project& project) {
  const auto setting = [&](const char* key) {
    const Value own = build["targets"]["wheel"][key];
    return own ? own : build[key];
  };
  std::map<std::string, std::string> sources;  // a start of paths, and what takes its place
  for (const std::string& start : texts_of(setting("sources"))) sources[plain_path(start)];
  for (const auto& [start, into] : entries_of(setting("sources"))) sources[plain_path(start)] = text_of(into);
  const auto add = [&](const std::string& path, std::string_view usual_root) {
    const auto source = std::find_if(sources.rbegin(), sources.rend(), [&](const auto& each) {
      return each.first.empty() || is_within(path, each.first, '/');
    });
    if (source == sources.rend()) {
      project.add_path(path, usual_root);
    } else {
      project.add_path(path, source->first, source->second);
    }
  };
  const Texts packages = texts_of(setting("packages"));
  const Texts only = texts_of(setting("only-include"));
  for (const std::string& path : packages) add(plain_path(path), parent_of(plain_path(path), '/'));
  for (const std::string& path : only)
    add(plain_path(path), is_within(plain_path(path), "src", '/') ? "src" : "");
  if (!packages.empty() || !only.empty()) return;
  for (const auto& [start, into] : sources) project.add_path(start, start, into);
}

void read_flit(Value tool, Project& project) {
  for (const Value name : {tool["module"]["name"], tool["metadata"]["module"]}) {
    if (name.is_string()) project.modules.push_back({text_of(name)});
  }
}

void read_poetry(Value tool, Project& project) {
  if (project.name.empty()) project.name = text_of(tool["name"]);
  for (const Value package : items_of(tool["packages"])) {
    if (texts_of(package["format"]) == Texts{"sdist"}) continue;
    const std::string root = text_of(package["from"]);
    project.add_path(joined(root, text_of(package["include"])), root, text_of(package["to"]));
  }
  for (const auto& [name, list] : entries_of(tool["extras"])) project.needs.extras[name] = texts_of(list);
}

void read_pdm(Value build, Project& project) {
  const Value folder = build["package-dir"];
  const Texts includes = texts_of(build["includes"]);
  for (const std::string& path : includes)
    project.add_path(path, text_of(folder, is_within(plain_path(path), "src", '/') ? "src" : ""));
  if (includes.empty() && folder.is_string()) project.add_path(text_of(folder), text_of(folder));
}

void read_uv(Value backend, Project& project) {
  if (backend["module-root"].is_string()) project.folders[""] = plain_path(text_of(backend["module-root"]));
  for (const std::string& name : texts_of(backend["module-name"])) project.modules.push_back({name});
  if (backend["namespace"].value_or(false) && !backend["module-name"]) {
    const std::string root = text_of(backend["module-root"], "src");
    project.add_path(root, root);
  }
}

void read_maturin(Value tool, Project& project) {
  if (tool["python-source"].is_string()) project.folders[""] = plain_path(text_of(tool["python-source"]));
  for (const std::string& name : texts_of(tool["python-packages"])) project.modules.push_back({name});
  // It names the compiled module, which lies in the package.
  const std::string compiled = text_of(tool["module-name"]);
  if (compiled.empty()) return;
  project.needs.compiled.push_back(compiled);
  project.modules.push_back({compiled.substr(0, compiled.find('.'))});
}

Project read_document(const toml::table& document) {
  const Value tool = document["tool"];
  Project project{.exists =
                      document["project"] || document["build-system"] || tool["poetry"] || tool["flit"]};
  project.is_application = !tool["poetry"]["package-mode"].value_or(true) ||
                           !tool["uv"]["package"].value_or(true) ||
                           !tool["pdm"]["distribution"].value_or(true);
  const std::string backend = text_of(document["build-system"]["build-backend"]);
  project.ships_only_its_name =
      std::ranges::any_of(Texts{"flit", "hatchling", "poetry", "uv_build"},
                          [&](const auto& each) { return backend.starts_with(each); });
  read_metadata(document["project"], project);
  read_setuptools(tool["setuptools"], project);
  read_hatch(tool["hatch"]["build"], project);
  read_flit(tool["flit"], project);
  read_poetry(tool["poetry"], project);
  read_pdm(tool["pdm"]["build"], project);
  read_uv(tool["uv"]["build-backend"], project);
  read_maturin(tool["maturin"], project);
  for (const std::string& path : texts_of(tool["scikit-build"]["wheel"]["packages"]))
    project.add_path(path, parent_of(plain_path(path), '/'));
  return project;
}

}  // namespace

Project read_pyproject(std::string_view bytes) {
  if (const std::optional<int> line = toml_line_nested_too_deep(bytes))
    return {.error =
                Problem{*line, fmt::format("nested more than {} deep, which is the limit", kMaxNesting)}};
  try {
    return read_document(toml::parse(bytes));
  } catch (const toml::parse_error& error) {
    return {.error = Problem{static_cast<int>(error.source().begin.line),
                             fmt::format("not valid TOML: {}", error.description())}};
  }
}

}  // namespace gitapi::formats::source::packages
