#include "report/signature.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "gitapi/model/text.h"

namespace gitapi::report {
namespace {

constexpr std::size_t kShortSignature = 44;
constexpr std::string_view kGap = "...";

// A piece's text, and how many like it come before: parameters that have no names may repeat.
using PieceKey = std::pair<std::string_view, std::size_t>;
using Parameters = std::set<PieceKey>;

template <typename Piece>
std::vector<PieceKey> keys_of(const std::vector<Piece>& pieces) {
  std::unordered_map<std::string_view, std::size_t> seen;
  std::vector<PieceKey> keys;
  keys.reserve(pieces.size());
  for (const Piece& piece : pieces) keys.emplace_back(piece.text, seen[piece.text]++);
  return keys;
}

std::vector<SignaturePart> mark(const std::vector<SignaturePiece>& side,
                                const std::vector<SignaturePiece>& other_side, std::string_view param) {
  const std::vector<PieceKey> other_keys = keys_of(other_side);
  const Parameters others(other_keys.begin(), other_keys.end());
  std::vector<SignaturePart> parts;
  for (const PieceKey& key : keys_of(side)) {
    // A parameter that moved is on both sides.
    const bool named = !param.empty() && side[parts.size()].param == param;
    parts.push_back({std::string(key.first), named || !others.contains(key)});
  }
  return parts;
}

void add_changes_and_neighbours(const std::vector<SignaturePart>& parts, Parameters& shown) {
  const std::vector<PieceKey> keys = keys_of(parts);
  for (std::size_t at = 0; at < parts.size(); ++at) {
    if (!parts[at].changed) continue;
    shown.insert(keys[at]);
    if (at > 0) shown.insert(keys[at - 1]);
    if (at + 1 < parts.size()) shown.insert(keys[at + 1]);
  }
}

std::vector<SignaturePart> keep_only(const std::vector<SignaturePart>& parts, const Parameters& shown) {
  const std::vector<PieceKey> keys = keys_of(parts);
  std::vector<SignaturePart> kept;
  for (std::size_t at = 0; at < parts.size(); ++at) {
    if (shown.contains(keys[at])) {
      kept.push_back(parts[at]);
    } else if (kept.empty() || kept.back().text != kGap) {
      kept.push_back({std::string(kGap)});
    }
  }
  return kept;
}

}  // namespace

std::string short_signature(const SpelledSignature& signature) {
  if (std::string whole = signature.text(); whole.size() <= kShortSignature) return whole;
  std::vector<SignaturePiece> pieces = signature.pieces();
  if (!pieces.empty()) pieces.pop_back();
  std::string text = "(";
  for (const SignaturePiece& piece : pieces) {
    if (text.size() + piece.text.size() + kGap.size() + 3 > kShortSignature) break;
    (text += piece.text) += ", ";
  }
  return (text += kGap) += ')';
}

std::string short_headline(const Finding& finding) {
  return fill_holes(finding.headline_pattern(), finding, short_signature) + finding.aside;
}

std::string marked_headline(const Finding& finding, Markup code, Markup prose) {
  std::vector<std::string> words;
  for (const std::string_view word : split(finding.headline_pattern(), ' ')) {
    const auto open = word.find('{');
    if (open == std::string_view::npos) {
      words.push_back(prose(word));
      continue;
    }
    // A deprecation's message is a sentence of the library's.
    if (word == "{after}" && finding.rule->event == Event::kDeprecated && !words.empty() &&
        words.back().ends_with(':')) {
      std::string message = fill_holes(word, finding);
      if (message.ends_with('.')) message.pop_back();
      words.push_back(prose(message));
      continue;
    }
    // "{symbol}{signature}:" is one piece of code and a colon, and "*{param}" is one piece.
    const auto end = word.rfind('}') + 1;
    const auto start = std::min(open, word.find('*'));
    const std::string value = fill_holes(word.substr(start, end - start), finding, short_signature);
    words.push_back(
        fmt::format("{}{}{}", word.substr(0, start), value.empty() ? "" : code(value), word.substr(end)));
  }
  return join(words, " ");
}

std::string signature_text(const std::vector<SignaturePart>& parts,
                           const std::function<std::string(const SignaturePart&)>& write) {
  std::vector<std::string> texts;
  texts.reserve(parts.size());
  for (const SignaturePart& part : parts) texts.push_back(write ? write(part) : part.text);
  return fmt::format("({})", join(texts, ", "));
}

bool changes_signature(const Finding& finding) {
  return !finding.signature_before.empty() && !finding.signature_after.empty() &&
         !std::ranges::equal(finding.signature_before.pieces(), finding.signature_after.pieces(), {},
                             &SignaturePiece::text, &SignaturePiece::text);
}

SignatureChange compare_signatures(const Finding& finding, bool whole) {
  const std::vector<SignaturePiece> before = finding.signature_before.pieces();
  const std::vector<SignaturePiece> after = finding.signature_after.pieces();
  SignatureChange change{mark(before, after, finding.param), mark(after, before, finding.param)};
  if (whole || std::max(finding.signature_before.text().size(), finding.signature_after.text().size()) <=
                   kShortSignature) {
    return change;
  }
  Parameters shown;
  add_changes_and_neighbours(change.before, shown);
  add_changes_and_neighbours(change.after, shown);
  return {keep_only(change.before, shown), keep_only(change.after, shown)};
}

}  // namespace gitapi::report
