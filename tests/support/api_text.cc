#include "support/api_text.h"

#include <sstream>

namespace gitapi::test {
namespace {

void append_quoted(std::string& list, const std::string& item) {
  list += (list.empty() ? "'" : ", '") + item + "'";
}

std::string field(const std::string& name, const std::string& value) {
  std::string text = name + ": \"";
  for (const char c : value) {
    if (c == '\'' || c == '"' || c == '\\') text += '\\';
    text += c;
  }
  return text + "\"\n";
}

std::string block(const std::string& kind, const std::string& name, const std::string& detail) {
  return "  " + kind + " {\n    " + field("name", name) + "    " + detail + "  }\n";
}

std::string member_blocks(const std::vector<std::string>& members) {
  std::string values;
  std::string functions;
  for (const std::string& member : members) {
    const std::size_t end = member.find_first_of("(:");
    const std::string name = member.substr(0, end);
    if (member.at(end) == ':') {
      values += block("member", name, field("mtype", "<type '" + member.substr(end + 2) + "'>"));
    } else {
      const std::string parameters = member.substr(end + 1, member.size() - end - 2);
      functions += block("member_method", name, field("argspec", argspec(parameters)));
    }
  }
  return values + functions;
}

}  // namespace

std::string argspec(const std::string& parameters) {
  std::string names;
  std::string defaults;
  std::string varargs = "None";
  std::string keywords = "None";
  std::istringstream stream(parameters);
  for (std::string parameter; std::getline(stream >> std::ws, parameter, ',');) {
    if (parameter.starts_with("**")) {
      keywords = parameter.substr(2);
    } else if (parameter.starts_with('*')) {
      varargs = parameter.substr(1);
    } else {
      const std::size_t equals = parameter.find('=');
      append_quoted(names, parameter.substr(0, equals));
      if (equals != std::string::npos) append_quoted(defaults, parameter.substr(equals + 1));
    }
  }
  return "args=[" + names + "], varargs=" + varargs + ", keywords=" + keywords +
         ", defaults=" + (defaults.empty() ? "None" : "[" + defaults + "]");
}

std::string module_golden(const std::string& path, const std::vector<std::string>& members) {
  return field("path", path) + "tf_module {\n" + member_blocks(members) + "}\n";
}

std::string class_golden(const std::string& path, const std::vector<std::string>& classes,
                         const std::vector<std::string>& members) {
  std::string text = field("path", path) + "tf_class {\n";
  for (const std::string& name : classes) text += "  " + field("is_instance", "<class '" + name + "'>");
  return text + "  " + field("is_instance", "<type 'object'>") + member_blocks(members) + "}\n";
}

std::string api_def(const std::string& op, const std::string& summary, const std::string& fields) {
  std::string text = "op {\n  " + field("graph_op_name", op);
  if (!fields.empty()) text += "  " + fields + "\n";
  if (!summary.empty()) text += "  " + field("summary", summary);
  return text + "}\n";
}

}  // namespace gitapi::test
