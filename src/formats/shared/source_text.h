#pragma once

#include <string>
#include <string_view>

#include "gitapi/model/api_file.h"

namespace gitapi::formats {

// The text without a byte-order mark and with LF line ends. It is copied to `storage` only if need be.
std::string_view clean_text(std::string_view bytes, std::string& storage);

int count_lines(std::string_view text);

// The first word outside comments.
std::string_view first_word(std::string_view text);

// The parser's complaint, or the cause behind it where that is plain to see.
Problem explain_failure(std::string_view text, Problem complaint);

}  // namespace gitapi::formats
