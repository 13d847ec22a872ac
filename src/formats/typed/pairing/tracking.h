#pragma once

#include "formats/typed/format.h"
#include "formats/typed/source/sources.h"

namespace gitapi::formats::typed {

// For a module whose files list nothing any more. Where files of another format take their place, or its code
// stays, this fills `module.after` with what is still there. `code` is the source on the new side.
void infer_what_stays(const Language& language, ModulePair& module, source::Sources& code,
                      const TypedFormat::Files& substitutes);

}  // namespace gitapi::formats::typed
