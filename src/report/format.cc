#include "gitapi/report/format.h"

#include <fmt/core.h>

#include "gitapi/model/error.h"
#include "report/renderers.h"

namespace gitapi::report {

const std::vector<Format>& formats() {
  static const std::vector<Format> kFormats = {
      {.name = "text", .help = "for a terminal", .render = render_text, .streams = true},
      {.name = "json", .help = "one review on each line", .render = render_json, .streams = true},
  };
  return kFormats;
}

const Format& format_named(std::string_view name) {
  for (const Format& format : formats()) {
    if (format.name == name) return format;
  }
  throw Error(fmt::format("there is no format '{}'", name));
}

}  // namespace gitapi::report
