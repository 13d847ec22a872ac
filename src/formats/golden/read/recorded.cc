#include "formats/golden/read/recorded.h"

#include <algorithm>

#include "formats/golden/read/argspec.h"

namespace gitapi::formats::golden {
namespace {

template <typename Entry>
Facts read_shared_additions(const Entry& entry, const Namespace& golden, Member& member) {
  Facts facts{.known = golden.known};
  facts.abstract = entry.abstract();
  facts.foreign = entry.foreign();
  facts.unlisted = entry.unlisted();
  facts.deprecated = entry.deprecated();
  facts.origin =
      entry.has_origin() || !golden.known.identity ? entry.origin() : golden.path + "." + member.name;
  if (!member.signature) return facts;
  std::vector<Parameter>& params = member.signature->params;
  for (std::size_t i = 0; i < std::min<std::size_t>(entry.positional_only(), params.size()); ++i)
    params[i].passing = Parameter::Passing::kByPosition;
  for (const std::string& text : entry.keyword_only()) {
    const std::size_t sign = text.find('=');
    params.push_back({.name = text.substr(0, sign), .passing = Parameter::Passing::kByKeyword});
    if (sign != std::string::npos) params.back().default_value = text.substr(sign + 1);
  }
  return facts;
}

}  // namespace

Facts read_additions(const schema::Value& value, const Namespace& golden, Member& member) {
  if (std::optional<Argspec> argspec = parse_argspec(value.argspec()))
    member.signature = Boxed(std::move(argspec->signature));
  Facts facts = read_shared_additions(value, golden, member);
  facts.read_only = value.read_only();
  facts.value = value.value();
  facts.see = value.see();
  return facts;
}

Facts read_additions(const schema::Callable& callable, const Namespace& golden, Member& member) {
  Facts facts = read_shared_additions(callable, golden, member);
  if (golden.known.calls) facts.binding = Binding::kInstance;
  if (callable.has_binding()) {
    facts.binding = callable.binding() == schema::Callable::CLASS ? Binding::kClass : Binding::kStatic;
  }
  if (callable.has_async()) {
    facts.async =
        callable.async() == schema::Callable::COROUTINE ? Facts::Async::kCoroutine : Facts::Async::kGenerator;
  }
  return facts;
}

Known known_in_version(unsigned version) { return version == 0 ? Known() : kKnownByImport; }

}  // namespace gitapi::formats::golden
