#include "gitapi/model/recode.h"

#include <iconv.h>

#include <cstdint>

namespace gitapi {

Recoded recode(std::string_view bytes, const std::string& from, const std::string& to) {
  iconv_t converter = iconv_open(to.c_str(), from.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return {};
  Recoded recoded{.text = std::string(4 * bytes.size(), '\0'), .is_known = true};
  char* in = const_cast<char*>(bytes.data());
  char* out = recoded.text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = recoded.text.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  recoded.text.resize(recoded.text.size() - out_left);
  recoded.is_whole = in_left == 0;
  return recoded;
}

}  // namespace gitapi
