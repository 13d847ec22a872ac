#pragma once

#include "gate/release/past.h"

namespace gitapi::gate {

// An earlier change may have made a released name private or experimental, so that this one seems to break
// nothing stable. This gives such findings the release's stability, and adds those that the review lacks.
// Without the baseline, that is done only for a name that the change ends.
void restore_demoted(Past& past, Review& review);

}  // namespace gitapi::gate
