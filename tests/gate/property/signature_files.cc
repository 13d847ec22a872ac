#include <fmt/format.h>

#include "gitapi/model/text.h"
#include "modules.h"

namespace gitapi::test {
namespace {

std::string signed_package(const std::vector<std::string>& names) {
  std::string text = "package shop {\n\n";
  for (const std::string& name : names) {
    text += fmt::format(
        "  public class {0} {{\n"
        "    ctor public {0}();\n"
        "    method public void close{0}(optional int code);\n"
        "    method public final long count{0}(String? label);\n"
        "  }}\n\n",
        name);
  }
  return text + "}\n\n";
}

std::string add_signed_class(Files& files, Random& random) {
  std::string name = fmt::format("Fresh{}", random() % 1000);
  files[pick(files, random).first] += signed_package({name});
  return name;
}

}  // namespace

Generator signature_generator() {
  const std::string header = "// Signature format: 4.0\n";
  const Distraction frozen = {"a frozen release", [](const Files& base, Files& head, Random&) {
                                for (const auto& [path, text] : base)
                                  head[replaced(path, "current", "1.0.0")] = text;
                              }};
  const Distraction other_ending = {
      "another ending", [](const Files&, Files& head, Random&) {
        move_files(head, [](const std::string& path) { return replaced(path, ".txt", ".api"); });
      }};
  return {"SignatureFiles",
          {{"api/core/api/current.txt", header + signed_package({"Cart", "Kiosk", "Till"})},
           {"api/post/api/current.txt", header + signed_package({"Parcel", "Stamp"})},
           {"api/stock/api/current.txt", header + signed_package({"Depot", "Shelf"})}},
          {line_edit("remove", true, "method ", ""),
           line_edit("rename", true, " count", " tally"),
           line_edit("rename a parameter of", true, "int code", "int reason"),
           line_edit("add a parameter to", true, "code)", "code, optional long wait)"),
           line_edit("forbid null in", true, "String?", "String"),
           line_edit("close", true, "public class", "public final class"),
           deleting_a_module(),
           line_edit("deprecate", false, "method public", "method @Deprecated public"),
           line_edit("open", false, "public final long", "public long"),
           {"add", false, add_signed_class}},
          {moving_everything(), renaming_a_module(), copying_a_module(), frozen, other_ending,
           changing_line_ends(), together(renaming_a_module(), moving_everything())}};
}

}  // namespace gitapi::test
