// Cuts a file before its definitions, and parses only the pieces that it has not met. A cut is a guess from
// the first bytes of a line. It is proven when the piece before it parses alone, since that piece then leaves
// no string, bracket or statement open.
#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "gitapi/model/bounded_cache.h"
#include "gitapi/python/names/outline.h"
#include "gitapi/python/syntax/encoding.h"
#include "gitapi/python/syntax/parse.h"
#include "python/names/outline/bindings.h"

namespace gitapi::python::names {
namespace {

using SharedPiece = std::shared_ptr<const Piece>;

constexpr std::size_t kPieceBudget = std::size_t{20} << 20;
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
std::vector<Cut> likely_cuts(std::string_view text) {
  std::vector<Cut> cuts{{}};
  std::size_t start = 0;
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n', start)) {
    const bool is_empty = end == start || (end == start + 1 && text[start] == '\r');
    start = end + 1;
    if (!is_empty) continue;
    std::string_view line = text.substr(start);
    const bool is_method = line.starts_with(kMethodIndent);
    if (is_method) line.remove_prefix(kMethodIndent.size());
    if (line.starts_with("def ") || line.starts_with('@') || line.starts_with("async def ") ||
        (!is_method && line.starts_with("class ")))
      cuts.push_back({start, is_method});
  }
  cuts.push_back({text.size()});
  return cuts;
}

}  // namespace

class PieceCache {
 public:
  // It keeps those that do not parse too. What it has to parse counts towards `weight`.
  SharedPiece piece(std::string_view text, bool of_methods, std::size_t& weight) {
    const std::uint64_t key = mix(of_methods, text);
    {
      const std::lock_guard lock(mutex_);
      const SharedPiece* known = pieces_.find(key);
      if (known != nullptr && (*known)->text.ends_with(text) &&
          (*known)->text.size() == text.size() + (of_methods ? kClassHeader.size() : 0))
        return *known;
    }
    SharedPiece piece = parse_piece(text, of_methods);
    weight += weight_of(*piece);
    const std::lock_guard lock(mutex_);
    pieces_.insert(key, piece, weight_of(*piece));
    return piece;
  }

  // Null where the file does not parse.
  SharedOutline outline(std::string_view text) {
    const std::vector<Cut> cuts = likely_cuts(text);
    const std::size_t last = cuts.size() - 1;
    std::vector<Outline::Part> parts;
    parts.reserve(last);
    std::size_t weight = 0;
    int lines = 0;
    for (std::size_t first = 0, end = 1; first < last;) {
      const Cut& cut = cuts[first];
      SharedPiece found = piece(text.substr(cut.at, cuts[end].at - cut.at), cut.is_method, weight);
      if (!found->is_parsed) {
        if (end == last) return nullptr;
        end = std::min(last, end + (end - first));
      } else if (cuts[end].is_method && !found->ends_in_class) {
        while (cuts[end].is_method) ++end;
      } else {
        // It may outlive the versions that share them.
        weight += found->text.size() + 2 * sizeof(NameBinding) * found->bindings.size();
        const int lines_before = std::exchange(lines, lines + found->lines) - cut.is_method;
        parts.push_back({std::move(found), lines_before});
        first = end++;
      }
    }
    return std::make_shared<const Outline>(std::move(parts), weight);
  }

 private:
  std::mutex mutex_;
  BoundedCache<std::uint64_t, SharedPiece> pieces_{kPieceBudget};
};

OutlineReader::OutlineReader(bool plain) : cache_(plain ? nullptr : std::make_unique<PieceCache>()) {}
OutlineReader::~OutlineReader() = default;

SharedOutline OutlineReader::read(std::string_view bytes) const {
  std::string storage;
  const syntax::Decoded decoded = syntax::decode(bytes, storage);
  if (decoded.error) return std::make_shared<const Outline>(*decoded.error);
  if (SharedOutline outline = cache_ != nullptr ? cache_->outline(decoded.text) : nullptr) return outline;
  std::optional<Problem> error;
  SharedPiece whole = parse_piece(decoded.text, false, &error);
  if (error) return std::make_shared<const Outline>(std::move(*error));
  const std::size_t weight = weight_of(*whole);
  return std::make_shared<const Outline>(std::vector<Outline::Part>{{std::move(whole)}}, weight);
}

}  // namespace gitapi::python::names
