#include "gitapi/model/signature.h"

#include <fmt/format.h>

#include <algorithm>

#include "gitapi/model/naming.h"
#include "gitapi/model/text.h"

namespace gitapi {

std::span<const Parameter> SpelledSignature::params() const {
  return empty() ? std::span<const Parameter>() : std::span(data->params).subspan(receivers);
}

std::vector<SignaturePiece> SpelledSignature::pieces() const {
  return empty() ? std::vector<SignaturePiece>() : spelling->pieces(*data, params());
}

std::string SpelledSignature::text() const {
  if (empty()) return {};
  std::string text = "(";
  for (const SignaturePiece& piece : pieces()) text.append(text.size() > 1 ? ", " : "").append(piece.text);
  text += ')';
  if (!data->result.empty()) text.append(spelling->result_sign).append(data->result);
  return text;
}

bool SpelledSignature::operator==(const SpelledSignature& other) const {
  if (empty() || other.empty()) return empty() == other.empty();
  return std::ranges::equal(params(), other.params()) && data->varargs == other.data->varargs &&
         data->kwargs == other.data->kwargs && data->result == other.data->result;
}

std::string Call::text(std::string_view symbol) const {
  std::string callee(symbol);
  if (const Shorthand* start = spelling->shorthand;
      start != nullptr && is_within(parent_of(symbol), start->stands_for))
    callee.replace(0, start->stands_for.size(), start->written);
  if (target == Target::kOwner) callee.resize(parent_of(callee).size());
  if (target == Target::kInstance) callee.insert(parent_of(callee).size(), "(...)");
  std::vector<std::string> arguments = positional;
  for (const std::string& keyword : keywords) arguments.push_back(fmt::format("{0}={0}", keyword));
  return fmt::format("{}({})", callee, join(arguments, ", "));
}

}  // namespace gitapi
