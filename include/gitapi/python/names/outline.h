#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string_view>
#include <vector>

#include "gitapi/model/api_file.h"

namespace gitapi::python::names {

struct Piece;
struct Scope;

// The names that one file binds, and what the bodies of its functions add to that. It knows no path. Safe to
// share by threads.
class Outline {
 public:
  struct Part {
    std::shared_ptr<const Piece> piece;
    int lines_before = 0;
    bool is_method = false;  // it continues the class of the part before
  };

  Outline(std::vector<Part> parts, std::size_t weight);
  explicit Outline(Problem error);
  ~Outline();

  // A file with an error binds nothing.
  const std::optional<Problem>& error() const { return error_; }
  // Equal digests mean that only positions, comments, docstrings and the insides of functions differ.
  std::uint64_t digest() const { return digest_; }
  // Whether it shows a sign of Python 3, and so has no implicit relative imports.
  bool is_modern() const { return is_modern_; }
  // About how many bytes it holds.
  std::size_t weight() const { return weight_; }
  // Of a function, class or attribute such as "Cart.add".
  std::optional<int> line_of(std::string_view qualified_name) const;

  const Scope& scope() const;
  const std::vector<Part>& parts() const { return parts_; }

 private:
  std::vector<Part> parts_;
  std::optional<Problem> error_;
  std::uint64_t digest_ = 0;
  std::size_t weight_ = 0;
  bool is_modern_ = false;
  // Most versions in a history are never asked for more than their digest.
  mutable std::once_flag indexed_;
  mutable std::unique_ptr<const Scope> scope_;
};

using SharedOutline = std::shared_ptr<const Outline>;

// Only pieces can be shared between versions.
enum class Reading { kWhole, kInPieces };

// Bad content never throws. `like` is another version of the file, if there is one. That repeats nearly all
// definitions, which then need not be parsed.
SharedOutline read_outline(std::string_view bytes, Reading reading, const Outline* like = nullptr);

}  // namespace gitapi::python::names
