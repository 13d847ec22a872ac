#include "formats/jvm/spelling.h"

#include <algorithm>
#include <array>

#include "formats/typed/kotlin/spelling.h"

namespace gitapi::formats::jvm {
namespace {

std::string_view primitive_of(char descriptor) {
  constexpr std::array<std::string_view, 9> kNames = {"boolean", "byte",  "char",   "short", "int",
                                                      "long",    "float", "double", "void"};
  return kNames.at(std::string_view("ZBCSIJFDV").find(descriptor));
}

}  // namespace

std::string key_of_class(std::string_view name) {
  std::string key(name);
  std::ranges::replace(key, '/', '.');
  return key;
}

void append_type_key(std::string& key, std::string_view descriptor) {
  const std::size_t depth = descriptor.find_first_not_of('[');
  if (descriptor[depth] == 'L') {
    const auto start = static_cast<std::ptrdiff_t>(key.size());
    key += descriptor.substr(depth + 1, descriptor.size() - depth - 2);
    std::replace(key.begin() + start, key.end(), '/', '.');
  } else {
    key += primitive_of(descriptor[depth]);
  }
  for (std::size_t i = 0; i < depth; ++i) key += "[]";
}

typed::TypeName type_of(std::string_view descriptor) {
  typed::TypeName type;
  append_type_key(type.key, descriptor);
  const std::size_t depth = descriptor.find_first_not_of('[');
  const std::string_view element = std::string_view(type.key).substr(0, type.key.size() - 2 * depth);
  type.text = typed::kotlin::kotlin_array(element, typed::kotlin::kotlin_name(element), depth);
  return type;
}

}  // namespace gitapi::formats::jvm
