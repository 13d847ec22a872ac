#pragma once

#include <atomic>
#include <future>

#include "gitapi/model/source_format.h"

namespace gitapi::formats::source {

// While it lasts, a second thread parses the files that one comparison is going to need. It starts from the
// other end than the comparison does.
class ReadAhead {
 public:
  explicit ReadAhead(const SourceDifferences& differences);
  ReadAhead(const ReadAhead&) = delete;
  ~ReadAhead() { is_stopped_ = true; }

 private:
  std::atomic<bool> is_stopped_ = false;
  // Its destructor waits. What it throws is dropped, since the comparison meets that again.
  std::future<void> helper_;
};

}  // namespace gitapi::formats::source
