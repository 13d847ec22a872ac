#include <fmt/format.h>

#include "modules.h"

namespace gitapi::test {
namespace {

constexpr const char* kKlibHeader =
    "// Klib ABI Dump\n// Targets: [iosArm64, js, linuxX64]\n// Alias: native => [iosArm64, linuxX64]\n\n";

std::string klib_class(const std::string& name) {
  return fmt::format(
      "open class shop/{0} {{ // shop/{0}|null[0]\n"
      "    constructor <init>() // shop/{0}.<init>|<init>(){{}}[0]\n"
      "    open fun close{0}(kotlin/Int) // shop/{0}.close{0}|close{0}(kotlin.Int){{}}[0]\n"
      "    final fun count{0}(kotlin/String): kotlin/Long // "
      "shop/{0}.count{0}|count{0}(kotlin.String){{}}[0]\n"
      "}}\n\n"
      "final fun shop/open{0}(kotlin/Boolean = ...) // shop/open{0}|open{0}(kotlin.Boolean){{}}[0]\n\n",
      name);
}

std::string add_klib_class(Files& files, Random& random) {
  std::string name = fmt::format("Fresh{}", random() % 1000);
  files[pick(files, random).first] += klib_class(name);
  return name;
}

}  // namespace

Generator klib_generator() {
  const Distraction new_target = {"a new target", [](const Files&, Files& head, Random&) {
                                    for (auto& [path, text] : head) text.insert(text.find(']'), ", wasmJs");
                                  }};
  return {"Klibs",
          {{"api/core/api/core.klib.api", kKlibHeader + klib_class("Cart") + klib_class("Kiosk")},
           {"api/post/api/post.klib.api", kKlibHeader + klib_class("Parcel") + klib_class("Stamp")},
           {"api/stock/api/stock.klib.api", kKlibHeader + klib_class("Depot") + klib_class("Shelf")}},
          {line_edit("remove", true, " fun ", ""),
           line_edit("rename", true, "count", "tally"),
           line_edit("widen a parameter of", true, "String)", "String?)"),
           line_edit("widen the result of", true, "kotlin/Long", "kotlin/Long?"),
           line_edit("drop the default of", true, " = ...", " "),
           line_edit("drop a target of", true, "final fun", "// Targets: [native]\nfinal fun"),
           line_edit("close", true, "open class", "final class"),
           deleting_a_module(),
           line_edit("give a default to", false, "(kotlin/Int)", "(kotlin/Int = ...)"),
           line_edit("give a result to", false, "= ...) //", "= ...): kotlin/Int //"),
           {"add", false, add_klib_class}},
          {moving_everything(), renaming_a_module(), copying_a_module(), new_target, changing_line_ends(),
           together(renaming_a_module(), moving_everything())}};
}

}  // namespace gitapi::test
