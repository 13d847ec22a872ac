#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gitapi/model/api_file.h"

namespace gitapi::formats::typed {

struct Line {
  std::string_view text;  // trimmed
  int number = 1;
};

// A file with one declaration to a line. Its reader checks each line and files it under its type. Taking
// lines apart is left for the few types that a commit changes.
class Listing : public ApiFile {
 public:
  struct Block {
    std::string key;  // the type's; several blocks may have the same
    std::vector<Line> lines;
  };

  Listing(const FileType& file_type, std::string_view bytes);
  Listing(const Listing&) = delete;
  Listing& operator=(const Listing&) = delete;

  // Those that are not blank.
  std::vector<Line> lines() const;
  // Records that a line cannot be read.
  void skip(const Line& line, std::string_view reason);

  // Call it once all blocks are there.
  void index_blocks();
  bool has(std::string_view key) const;

  std::vector<std::string_view> names() const override { return keys_; }
  std::size_t weight(std::size_t bytes) const override { return 2 * bytes; }

  std::vector<Block> blocks;
  std::vector<std::string_view> skipped;
  bool annotated = false;  // it says which types may be null

 private:
  std::string text_;
  std::vector<std::string_view> keys_;  // sorted
};

}  // namespace gitapi::formats::typed
