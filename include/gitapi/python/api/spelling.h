#pragma once

#include <memory>
#include <string>

#include "formats/python/golden.h"

namespace gitapi::formats::python {

extern const Spelling kPythonSpelling;

// A member's signature, which keeps the member alive. Unknown where there is no member, or it has none.
SpelledSignature spelled(const std::shared_ptr<const Member>& member, bool skip_receiver);

// "(self, x, name=None)"
std::string to_python(const Signature& signature);

}  // namespace gitapi::formats::python
