#pragma once

#include <string>
#include <string_view>

#include "gitapi/report/links.h"

// Plain text in, HTML out.
namespace gitapi::report {

// For an element's content or a quoted attribute.
std::string html_text(std::string_view text);
// The same for a value, in which white space that a reader would miss is marked.
std::string html_value(std::string_view text);
std::string html_code(std::string_view text);
// Code that a narrow window breaks after its dots.
std::string html_name(std::string_view text);
// Text that it breaks after its dots and slashes.
std::string html_breakable(std::string_view text);
std::string html_link(const Link& link);

// ` name="value"`, or nothing for an empty value.
std::string html_attribute(std::string_view name, std::string_view value);

}  // namespace gitapi::report
