// Cuts a file before its definitions, and parses only the pieces that another version lacks. A cut is a guess
// from the first bytes of a line. It is proven when the piece before it parses alone, since that piece then
// leaves no string, bracket or statement open.
#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "gitapi/python/names/outline.h"
#include "gitapi/python/syntax/encoding.h"
#include "gitapi/python/syntax/parse.h"
#include "python/names/outline/bindings.h"

namespace gitapi::python::names {
namespace {

using Parts = std::span<const Outline::Part>;
using SharedPiece = std::shared_ptr<const Piece>;

constexpr std::string_view kMethodIndent = "    ";
// Makes a run of methods a module.
constexpr std::string_view kClassHeader = "class _:\n";

std::size_t weight_of(const Piece& piece) {
  constexpr std::size_t kBytesPerBinding = 1024;  // with its nodes
  return sizeof(Piece) + piece.text.size() + kBytesPerBinding * (piece.bindings.size() + piece.nodes.size());
}

int count_lines(std::string_view text) {
  int lines = static_cast<int>(std::ranges::count(text, '\n'));
  for (auto at = text.find('\r'); at != std::string_view::npos; at = text.find('\r', at + 1))
    lines += !text.substr(at).starts_with("\r\n");
  return lines;
}

bool ends_in_class(const Piece& piece) {
  if (piece.statements.empty() || !piece.statements.back().is(StmtKind::kClass)) return false;
  const List<Stmt> body = piece.statements.back().definition->body;
  const std::string_view before = std::string_view(piece.text).substr(0, body.front().span.begin);
  return before.ends_with(kMethodIndent) &&
         before.substr(0, before.size() - kMethodIndent.size()).ends_with('\n');
}

SharedPiece parse_piece(std::string_view text, bool of_methods, std::optional<Problem>* error = nullptr) {
  auto piece = std::make_shared<Piece>();
  piece->text.reserve(kClassHeader.size() + text.size());
  piece->text.append(of_methods ? kClassHeader : "").append(text);
  syntax::Tree tree = syntax::parse(piece->text, syntax::Bodies::kSkip);
  if (error != nullptr) *error = tree.error;
  if (tree.error) return piece;
  piece->is_parsed = true;
  piece->statements = tree.body;
  piece->nodes.push_back(std::move(tree.nodes));
  piece->lines = count_lines(text);
  piece->ends_in_class = ends_in_class(*piece);
  collect_bindings(*piece);
  if (of_methods) piece->bindings.erase(piece->bindings.begin());
  return piece;
}

struct Cut {
  std::size_t at = 0;
  bool is_method = false;
};

// Only after an empty line, so that a definition keeps its decorators.
std::optional<Cut> cut_at(std::string_view text, std::size_t at) {
  if (at == text.size()) return Cut{at};
  const std::string_view before = text.substr(0, at);
  if (!before.ends_with("\n\n") && !before.ends_with("\n\r\n")) return std::nullopt;
  std::string_view line = text.substr(at);
  const bool is_method = line.starts_with(kMethodIndent);
  if (is_method) line.remove_prefix(kMethodIndent.size());
  const bool defines = line.starts_with("def ") || line.starts_with('@') || line.starts_with("async def ") ||
                       (!is_method && line.starts_with("class "));
  return defines ? std::optional(Cut{at, is_method}) : std::nullopt;
}

Cut cut_after(std::string_view text, Cut cut) {
  for (std::size_t end = text.find('\n', cut.at); end != std::string_view::npos;
       end = text.find('\n', end + 1)) {
    if (const std::optional<Cut> next = cut_at(text, end + 1)) return *next;
  }
  return {text.size()};
}

std::string_view text_of(const Outline::Part& part) {
  return std::string_view(part.piece->text).substr(part.is_method ? kClassHeader.size() : 0);
}

class Cutter {
 public:
  Cutter(std::string_view text, Parts known) : text_(text), known_(known) {}

  // Null where the file does not parse.
  SharedOutline run() {
    std::vector<Outline::Part> parts;
    parts.reserve(known_.size() + 2);
    int lines = 0;
    do {
      const bool is_method = cut_.is_method;
      SharedPiece piece = take_known();
      if (piece == nullptr) piece = take_new();
      if (piece == nullptr) return nullptr;
      // It may outlive the versions that share them.
      weight_ += piece->text.size() + 2 * sizeof(NameBinding) * piece->bindings.size();
      const int lines_before = std::exchange(lines, lines + piece->lines) - is_method;
      parts.push_back({std::move(piece), lines_before, is_method});
    } while (cut_.at < text_.size());
    return std::make_shared<const Outline>(std::move(parts), weight_);
  }

 private:
  SharedPiece take_known() {
    constexpr std::size_t kMostSkipped = 64;
    for (std::size_t i = 0; i < std::min(known_.size(), kMostSkipped); ++i) {
      const Outline::Part& part = known_[i];
      if (part.is_method != cut_.is_method) continue;
      const std::string_view text = text_of(part);
      if (text.empty() || !text_.substr(cut_.at).starts_with(text)) continue;
      const std::optional<Cut> end = cut_at(text_, cut_.at + text.size());
      if (!end || (end->is_method && !part.piece->ends_in_class)) continue;
      cut_ = *end;
      known_ = known_.subspan(i + 1);
      // The pieces lie all over the heap.
      if (known_.size() > 1) __builtin_prefetch(known_[0].piece->text.data());
      if (known_.size() > 1) __builtin_prefetch(known_[1].piece.get());
      return part.piece;
    }
    return nullptr;
  }

  SharedPiece take_new() {
    Cut end = cut_after(text_, cut_);
    for (std::size_t taken = 1;;) {
      SharedPiece piece = parse_piece(text_.substr(cut_.at, end.at - cut_.at), cut_.is_method);
      if (!piece->is_parsed) {
        if (end.at == text_.size()) return nullptr;
        for (std::size_t i = 0; i < taken && end.at < text_.size(); ++i) end = cut_after(text_, end);
        taken *= 2;
      } else if (end.is_method && !piece->ends_in_class) {
        while (end.is_method) end = cut_after(text_, end);
      } else {
        weight_ += weight_of(*piece);
        cut_ = end;
        return piece;
      }
    }
  }

  std::string_view text_;
  Parts known_;  // those that may still follow
  Cut cut_;
  std::size_t weight_ = 0;
};

}  // namespace

SharedOutline read_outline(std::string_view bytes, Reading reading, const Outline* like) {
  std::string storage;
  const syntax::Decoded decoded = syntax::decode(bytes, storage);
  if (decoded.error) return std::make_shared<const Outline>(*decoded.error);
  if (reading == Reading::kInPieces) {
    if (SharedOutline outline = Cutter(decoded.text, like != nullptr ? Parts(like->parts()) : Parts()).run())
      return outline;
  }
  std::optional<Problem> error;
  SharedPiece whole = parse_piece(decoded.text, false, &error);
  if (error) return std::make_shared<const Outline>(std::move(*error));
  const std::size_t weight = weight_of(*whole);
  return std::make_shared<const Outline>(std::vector<Outline::Part>{{std::move(whole)}}, weight);
}

}  // namespace gitapi::python::names
