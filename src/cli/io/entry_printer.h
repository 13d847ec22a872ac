#pragma once

#include <set>
#include <string>
#include <tuple>

#include "cli/io/output.h"
#include "gitapi/walk/walk.h"

namespace gitapi::cli {

// Prints the commits of `log` and `history`, one after another.
class EntryPrinter {
 public:
  EntryPrinter(Output& output, const OutputFlags& flags)
      : output_(output), format_(report::format_named(flags.format)) {}

  // Makes the entry's text, and frees what `print` will not need. May be called from any thread.
  void render(walk::Entry& entry) const;
  // False once the reader has gone.
  bool print(const walk::Entry& entry);

 private:
  bool is_text() const { return format_.name == "text"; }

  Output& output_;
  const report::Format& format_;
  bool has_printed_ = false;
  std::set<std::tuple<ObjectId, std::string, int, std::string>> said_;
};

}  // namespace gitapi::cli
