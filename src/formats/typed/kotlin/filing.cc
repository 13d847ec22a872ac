#include "formats/typed/kotlin/filing.h"

#include <algorithm>
#include <cctype>

#include "formats/shared/source_text.h"
#include "gitapi/model/conflict_markers.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::typed::kotlin {
namespace {

// Before the validator was a plugin, its users kept all modules' dumps in a folder of this name.
constexpr std::string_view kOldFolder = "reference-public-api";

// Metalava's copies for a release, such as 1.2.0-beta01, and its lists that repeat or extend the main one.
bool is_side_list(std::string_view stem) {
  const std::string_view version = stem.substr(stem.starts_with('v') ? 1 : 0);
  const std::size_t digits = version.find_first_not_of("0123456789");
  return (digits > 0 && digits != std::string_view::npos && version[digits] == '.') || stem == "removed" ||
         stem.ends_with("-removed") || stem.starts_with("restricted_") || stem.starts_with("public_plus_");
}

bool is_dump_name(std::string_view file) {
  const std::string_view stem = parent_of(file);
  if (file.ends_with(".api")) return !is_side_list(stem);
  return stem == "current" || stem == "api" || (stem.starts_with("api-") && !is_side_list(stem.substr(4)));
}

class DumpFiling : public Filing {
 public:
  DumpFiling()
      : Filing({"Kotlin's *.api dumps or metalava's signature files",
                {".api", ".txt"},
                {kOldFolder},
                is_dump_name,
                {".kt", "build.gradle", "build.gradle.kts", "pom.xml"}}) {}

  std::optional<std::string> surface_of(std::string_view path) const override {
    const DumpPath dump = take_apart(path);
    const std::string_view file = last_part(path, '/');
    const bool is_dump = dump.is_usual ? file.ends_with(".api") || file.ends_with(".txt")
                                       : file.ends_with(".api") || file.starts_with("api");
    if (dump.name.empty() || !is_dump) return std::nullopt;
    return dump.module.empty() ? std::string(dump.name)
                               : std::string(dump.module) + "/" + std::string(dump.name);
  }

  SharedFile explain_unread(std::string_view bytes) const override {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
      return untyped_file(ApiFile::Guise::kDamaged, {1, "it is UTF-16; save it as UTF-8"});
    const Problem problem{1, "it opens like no Kotlin dump and no metalava signature file"};
    return untyped_file(ApiFile::Guise::kStranger, find_conflict_markers(bytes).value_or(problem));
  }

  bool named_like_api_file(std::string_view path) const override {
    const std::string_view file = last_part(path, '/');
    return take_apart(path).is_usual && may_hold(path) &&
           !(file.starts_with("api") && file.ends_with(".txt"));
  }
};

}  // namespace

// MODULE/api/[TARGET/]NAME.api. The folder is a setting, so a dump may also lie anywhere else.
DumpPath take_apart(std::string_view path) {
  const std::string_view file = last_part(path, '/');
  const std::string_view folder = parent_of(path, '/');
  const std::string_view above = parent_of(folder, '/');
  const std::string_view name = file.ends_with(".klib.api") ? parent_of(parent_of(file)) : parent_of(file);
  const bool is_old = last_part(folder, '/') == kOldFolder;
  DumpPath dump{folder, "", name, is_old};
  if (last_part(folder, '/') == "api") {
    dump = {above, "", name};
  } else if (last_part(above, '/') == "api" || last_part(above, '/') == "bcv") {
    dump = {parent_of(above, '/'), last_part(folder, '/'), name};
  }
  // Metalava's files are not named for their module.
  const bool is_flavour = name.starts_with("api-") && file.ends_with(".txt");
  if (is_old || (name != "current" && file != "api.txt" && !is_flavour)) return dump;
  if (is_flavour) dump.target = name.substr(4);
  dump.name = dump.module.empty() ? "api" : last_part(dump.module, '/');
  return dump;
}

const FileType& type_by_opening(std::string_view bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  bytes.remove_prefix(std::min(bytes.find_first_not_of(" \t\r\n"), bytes.size()));
  const std::string_view first = trimmed(bytes.substr(0, bytes.find_first_of("\r\n")));
  if (first.empty() || first.starts_with("public ")) return kJvmDump;
  // The mark may come after a licence, or after damage.
  const auto is_near = [&](std::string_view mark) {
    const std::string_view start = bytes.substr(0, 4096);
    const std::size_t at = start.find(mark);
    return at != std::string_view::npos && (at == 0 || start[at - 1] == '\n' || start[at - 1] == '\r');
  };
  if (is_near("// Klib ABI Dump") || is_near("// Rendering settings:")) return kKlibDump;
  const bool is_headless = first.starts_with("package ") && first.ends_with('{');
  return is_headless || is_near("// Signature format:") ? kSignatureFile : kJvmDump;
}

const Filing& dump_filing() {
  static const DumpFiling filing;
  return filing;
}

}  // namespace gitapi::formats::typed::kotlin
