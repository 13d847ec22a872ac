#pragma once

#include <string>
#include <string_view>

namespace gitapi {

struct Recoded {
  std::string text;       // as far as it could be converted
  bool is_known = false;  // both encodings exist
  bool is_whole = false;
};

// The encodings have iconv's names.
Recoded recode(std::string_view bytes, const std::string& from, const std::string& to);

}  // namespace gitapi
