#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "gitapi/model/api_file.h"

// A Python file's bytes as UTF-8, and back (PEP 263).
namespace gitapi::python::syntax {

struct Encoding {
  std::string name = "utf-8";  // as the file declares it
  bool has_mark = false;       // a byte-order mark
};

struct Decoded {
  std::string_view text;  // without the mark; line ends stay as they are
  Encoding encoding;
  std::optional<Problem> error;
};

// The text is copied to `storage` only if need be.
Decoded decode(std::string_view bytes, std::string& storage);

// Nothing where the encoding lacks one of the characters.
std::optional<std::string> encode(std::string_view text, const Encoding& encoding);

}  // namespace gitapi::python::syntax
