#include "gitapi/python/api/spelling.h"

#include <algorithm>

#include "gitapi/python/api/literals.h"

namespace gitapi::python {
namespace {

template <std::string (*as_source)(std::string_view)>
std::vector<SignaturePiece> pieces_of(const Signature& signature, std::span<const Parameter> shown) {
  using enum Parameter::Passing;
  std::vector<SignaturePiece> pieces;
  pieces.reserve(shown.size() + 2);
  const auto add_all = [&](Parameter::Passing passing) {
    for (const Parameter& param : shown) {
      if (param.passing != passing) continue;
      pieces.push_back({param.name, param.name});
      if (param.default_value) (pieces.back().text += '=') += as_source(*param.default_value);
    }
  };
  add_all(kByPosition);
  if (!pieces.empty()) pieces.push_back({.text = "/"});
  add_all(kEitherWay);
  if (!signature.varargs.empty() || std::ranges::count(shown, kByKeyword, &Parameter::passing) > 0)
    pieces.push_back({.text = "*" + signature.varargs});
  add_all(kByKeyword);
  if (!signature.kwargs.empty()) pieces.push_back({.text = "**" + signature.kwargs});
  return pieces;
}

constexpr Spelling kSourceSpelling{
    .pieces = pieces_of<recorded_value_as_source>, .result_sign = " -> ", .shorthand = &kTensorFlowShorthand};

}  // namespace

const Shorthand kTensorFlowShorthand{"tf", "tensorflow", ""};

const Spelling kPythonSpelling{.pieces = pieces_of<printed_value_as_source>,
                               .result_sign = kSourceSpelling.result_sign,
                               .shorthand = kSourceSpelling.shorthand};

SpelledSignature spelled(const std::shared_ptr<const Member>& member, bool skip_receiver) {
  if (member == nullptr || !member->signature) return {};
  return {.data = {member, &*member->signature},
          .spelling = member->facts().known.calls ? &kSourceSpelling : &kPythonSpelling,
          .receivers = skip_receiver && has_receiver(*member) ? 1U : 0U};
}

std::string to_python(const Signature& signature) {
  return SpelledSignature{{std::shared_ptr<void>(), &signature}, &kPythonSpelling}.text();
}

}  // namespace gitapi::python
