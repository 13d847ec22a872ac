#include <fmt/format.h>

#include "generator.h"
#include "gitapi/model/text.h"
#include "support/api_text.h"

namespace gitapi::test {
namespace {

std::string op_file(const std::string& op) { return fmt::format("api/base_api/api_def_{}.pbtxt", op); }

const std::vector<std::string> kDefinitions = {"Blend", "Clip", "Fold", "Pool", "Sort", "Tile"};

std::string add_op(Files& files, Random& random) {
  std::string op = fmt::format("Fresh{}", random() % 1000);
  files[op_file(op)] = api_def(op, "Is the new " + op);
  return op;
}

// `text` gives the op's new file; none deletes it.
ApiEdit op_edit(std::string name, bool breaks, std::string (*text)(const std::string& op)) {
  return {std::move(name), breaks, [text](Files& files, Random& random) -> std::string {
            const std::string& op = pick(kDefinitions, random);
            if (files.erase(op_file(op)) == 0) return "";
            if (text != nullptr) files[op_file(op)] = text(op);
            return op;
          }};
}

}  // namespace

Generator api_def_generator() {
  Files start;
  for (const std::string& op : kDefinitions) start[op_file(op)] = api_def(op, "Does a " + op);
  return {
      "ApiDefs",
      start,
      {op_edit("remove", true, nullptr),
       op_edit("rename", true, [](const std::string& op) { return api_def(op + "Along", "Does a " + op); }),
       op_edit("reword", false, [](const std::string& op) { return api_def(op, "Does one " + op); }),
       {"add", false, add_op}},
      {moving_everything(),
       renaming_a_folder(),
       copying_a_folder(),
       renaming_files(),
       changing_line_ends(),
       {"unrelated additions", [](const Files&, Files& head, Random& random) { add_op(head, random); }}}};
}

}  // namespace gitapi::test
