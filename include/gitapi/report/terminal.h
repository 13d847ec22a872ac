#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "gitapi/model/levels.h"

// Colour and line breaking, for text that has been through safe_text.
namespace gitapi::report {

enum class Ink { kPlain, kBold, kDim, kRed, kGreen, kYellow, kCyan, kBoldRed, kBoldGreen };

Ink ink_of(Severity severity);
std::string paint(std::string_view text, Ink ink, bool color);

// How wide a terminal shows the text, leaving out colour codes.
std::size_t columns_of(std::string_view text);

// `lead` and then `text`, as whole lines broken at spaces to fit `width` (0 never breaks). Later
// lines are indented by `indent`. A word that fits on no line is broken after a dot, a slash or a
// parenthesis. What follows two spaces, such as "[v1 v2]", starts a line unless all of it fits.
std::string wrap(std::string_view lead, std::string_view text, std::size_t indent, std::size_t width);

// Text without colour, less the last words where it is wider than `columns`. The first word always stays.
std::string shortened(std::string_view text, std::size_t columns);

// A unified diff of any bytes, made safe and coloured as git would.
std::string patch_text(std::string_view patch, bool color);

}  // namespace gitapi::report
