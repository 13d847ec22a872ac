#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>

// Each target feeds any bytes to one parser, and throws std::logic_error where a property fails.
namespace gitapi::fuzz {

using Target = void (*)(std::string_view);
// By the name of their folder of seeds.
const std::map<std::string, Target>& targets();

void commit(std::string_view bytes);
void tree(std::string_view bytes);
void revision(std::string_view bytes);
void pathspec(std::string_view bytes);
void heredoc(std::string_view bytes);
void argspec(std::string_view bytes);
void golden(std::string_view bytes);
void op_list(std::string_view bytes);
void python(std::string_view bytes);
void python_names(std::string_view bytes);
void kotlin(std::string_view bytes);
void klib(std::string_view bytes);
void metalava(std::string_view bytes);
void dotnet(std::string_view bytes);
void kotlin_source(std::string_view bytes);
void csharp_source(std::string_view bytes);

void require(bool holds, const char* property);

// "A@@@B@@@C@@@D" gives ABD and ACD, so that the two sides share text as real versions do.
std::pair<std::string, std::string> two_sides(std::string_view bytes);

}  // namespace gitapi::fuzz
