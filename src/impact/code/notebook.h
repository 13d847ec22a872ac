#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/model/api_file.h"

namespace gitapi::impact {

// A Jupyter notebook as one Python program, whose places lead back into the JSON.
class Notebook {
 public:
  struct Skipped {
    std::size_t offset = 0;  // in the program
    std::string reason;
  };
  struct Origin {
    std::size_t offset = 0;  // in the JSON
    int cell = 0;
  };

  // Borrows the JSON.
  explicit Notebook(std::string_view json);

  const std::optional<Problem>& error() const { return error_; }
  const std::string& program() const { return program_; }
  // As long as the program, with the magics and the cells that it blanks out.
  const std::string& written() const { return written_; }
  const std::vector<Skipped>& skipped() const { return skipped_; }
  // The end of an edit belongs to the string before it.
  Origin origin_of(std::size_t offset, bool is_end = false) const;

 private:
  // One string of a cell's source.
  struct Piece {
    std::size_t start = 0;
    std::size_t size = 0;
    Origin origin;
  };

  void read_cells();
  void end_cell();

  std::string_view json_;
  std::string program_;
  std::string written_;
  std::vector<Piece> pieces_;
  std::vector<Skipped> skipped_;
  std::optional<Problem> error_;
};

// As it is written inside a JSON string.
std::string json_escaped(const std::string& text);

}  // namespace gitapi::impact
