#include "fuzz/targets.h"

#include <algorithm>
#include <stdexcept>

namespace gitapi::fuzz {

const std::map<std::string, Target>& targets() {
  static const std::map<std::string, Target> table = {{"commit", commit},
                                                      {"tree", tree},
                                                      {"revision", revision},
                                                      {"pathspec", pathspec},
                                                      {"heredoc", heredoc},
                                                      {"argspec", argspec},
                                                      {"golden", golden},
                                                      {"op_list", op_list},
                                                      {"python", python},
                                                      {"python_names", python_names},
                                                      {"kotlin", kotlin},
                                                      {"klib", klib},
                                                      {"metalava", metalava},
                                                      {"dotnet", dotnet},
                                                      {"kotlin_source", kotlin_source},
                                                      {"csharp_source", csharp_source}};
  return table;
}

void require(bool holds, const char* property) {
  if (!holds) throw std::logic_error(std::string("this does not hold: ") + property);
}

std::pair<std::string, std::string> two_sides(std::string_view bytes) {
  constexpr std::string_view kMark = "@@@";
  std::pair<std::string, std::string> sides;
  for (int part = 0; !bytes.empty(); part = (part + 1) % 3) {
    const std::string_view text = bytes.substr(0, bytes.find(kMark));
    if (part != 2) sides.first += text;
    if (part != 1) sides.second += text;
    bytes.remove_prefix(std::min(text.size() + kMark.size(), bytes.size()));
  }
  return sides;
}

}  // namespace gitapi::fuzz
