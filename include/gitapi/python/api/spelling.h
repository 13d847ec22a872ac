#pragma once

#include <memory>
#include <string>

#include "gitapi/model/naming.h"
#include "gitapi/python/api/member.h"

namespace gitapi::python {

extern const Shorthand kTensorFlowShorthand;
extern const Spelling kPythonSpelling;

// A member's signature, which keeps the member alive. Unknown where there is no member, or it has none.
SpelledSignature spelled(const std::shared_ptr<const Member>& member, bool skip_receiver);

// "(self, x, name=None)"
std::string to_python(const Signature& signature);

}  // namespace gitapi::python
