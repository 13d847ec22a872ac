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
class PieceCache;

// The names that one file binds, and what the bodies of its functions add to that. It knows no path. Safe to
// share by threads.
class Outline {
 public:
  struct Part {
    std::shared_ptr<const Piece> piece;
    int lines_before = 0;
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

// Remembers the definitions that it has parsed, since the next version of a file repeats nearly all of them.
// Safe to share by threads.
class OutlineReader {
 public:
  // A plain one parses every file whole.
  explicit OutlineReader(bool plain);
  ~OutlineReader();

  // Bad content never throws.
  SharedOutline read(std::string_view bytes) const;

 private:
  std::unique_ptr<PieceCache> cache_;
};

}  // namespace gitapi::python::names
