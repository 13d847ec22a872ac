#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "gitapi/model/review.h"
#include "gitapi/walk/walk.h"

// All that goes to stderr. Call these from the main thread only.
namespace gitapi::cli {

// One line, as "gitapi: MESSAGE", made safe for a terminal.
void say(std::string_view message);
// For the program's own text.
void write_stderr(std::string_view text);

void say_diagnostics(const Review& review);
void say_no_api_files(const std::string& why = {});
// Where a shallow clone ended a walk, and that it met no API files.
void say_walk_end(const walk::WalkEnd& end);
void say_shallow_end(const walk::WalkEnd& end);

// A line that is redrawn during long work, on a terminal only.
void show_progress(std::size_t commits);
void clear_progress();

}  // namespace gitapi::cli
