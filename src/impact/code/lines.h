#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace gitapi::impact {

// The lines of a text as Python counts them, from 1: each ends with CR, LF or both.
class Lines {
 public:
  explicit Lines(std::string_view text);

  int count() const { return static_cast<int>(starts_.size()); }
  int line_at(std::size_t offset) const;
  std::size_t start_of(int line) const;      // the text's size, past the last
  std::string_view text_of(int line) const;  // with its line end

 private:
  std::string_view text_;
  std::vector<std::size_t> starts_;
};

}  // namespace gitapi::impact
