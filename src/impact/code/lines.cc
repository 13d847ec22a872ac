#include "impact/code/lines.h"

#include <algorithm>

namespace gitapi::impact {

Lines::Lines(std::string_view text) : text_(text), starts_{0} {
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (text[at - 1] == '\n' || (text[at - 1] == '\r' && text[at] != '\n')) starts_.push_back(at);
  }
}

int Lines::line_at(std::size_t offset) const {
  return static_cast<int>(std::ranges::upper_bound(starts_, offset) - starts_.begin());
}

std::size_t Lines::start_of(int line) const {
  return line > count() ? text_.size() : starts_[static_cast<std::size_t>(std::max(line, 1) - 1)];
}

std::string_view Lines::text_of(int line) const {
  return text_.substr(start_of(line), start_of(line + 1) - start_of(line));
}

}  // namespace gitapi::impact
