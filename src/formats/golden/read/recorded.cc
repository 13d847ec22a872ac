#include "formats/golden/read/recorded.h"

#include <algorithm>

#include "formats/golden/read/argspec.h"
#include "formats/golden/read/parse.h"
#include "formats/golden/type_text.h"
#include "gitapi/formats/golden/recording.h"

namespace gitapi::formats::golden {
namespace {

// A type that does not parse is unknown. It must still differ from a sound one, so it stays as a name.
SharedType type_in(std::string_view text) {
  if (text.empty()) return nullptr;
  const SharedType type = read_type(text);
  return type != nullptr ? type : make_type(Type::Kind::kClass, std::string(text));
}

template <typename Entry>
std::vector<TypeParameter> read_type_parameters(const Entry& entry) {
  std::vector<TypeParameter> parameters;
  for (const schema::TypeParameter& each : entry.type_parameter()) {
    parameters.push_back({each.name(),
                          static_cast<TypeParameter::Variance>(each.has_variance() ? each.variance() : 0),
                          each.has_default(), each.variadic(), type_in(each.bound())});
  }
  return parameters;
}

template <typename Entry>
Annotations read_annotations(const Entry& entry) {
  Annotations annotations{.result = type_in(entry.returns()), .type_parameters = read_type_parameters(entry)};
  for (const std::string_view text : entry.annotation()) {
    const std::size_t colon = text.find(": ");
    if (colon != std::string_view::npos)
      annotations.params.emplace(text.substr(0, colon), type_in(text.substr(colon + 2)));
  }
  return annotations;
}

template <typename Entry>
void read_passing(const Entry& entry, std::vector<Parameter>& params) {
  for (std::size_t i = 0; i < std::min<std::size_t>(entry.positional_only(), params.size()); ++i)
    params[i].passing = Parameter::Passing::kByPosition;
  for (const std::string& text : entry.keyword_only()) {
    const std::size_t sign = text.find('=');
    params.push_back({.name = text.substr(0, sign), .passing = Parameter::Passing::kByKeyword});
    if (sign != std::string::npos) params.back().default_value = text.substr(sign + 1);
  }
}

template <typename Entry>
Facts read_shared_additions(const Entry& entry, const Namespace& golden, Typing typing, Member& member) {
  Facts facts{.known = entry.no_source() ? golden.known & kKnownByImport : golden.known};
  facts.abstract = entry.abstract();
  facts.final = entry.final();
  facts.foreign = entry.foreign();
  facts.unlisted = entry.unlisted();
  facts.unsettled = entry.unsettled();
  facts.doubtful = entry.doubtful();
  facts.conditional = entry.conditional();
  facts.overrides = entry.overrides();
  facts.deprecated = entry.deprecated();
  facts.origin =
      entry.has_origin() || !golden.known.identity ? entry.origin() : golden.path + "." + member.name;
  typing.inferred = type_in(entry.inferred());
  if (typing != Typing()) facts.typing = Boxed(std::move(typing));
  if (member.signature) read_passing(entry, member.signature->params);
  return facts;
}

}  // namespace

Facts read_additions(const schema::Value& value, const Namespace& golden, Member& member) {
  if (std::optional<Argspec> argspec = parse_argspec(value.argspec()))
    member.signature = Boxed(std::move(argspec->signature));
  Facts facts = read_shared_additions(
      value, golden, {.value = type_in(value.annotation()), .set = type_in(value.sets())}, member);
  facts.required = value.required();
  if (value.has_imported()) facts.import = static_cast<Facts::Import>(value.imported());
  facts.read_only = value.read_only();
  facts.set_by_init = value.set_by_init();
  facts.value = value.value();
  facts.see = value.see();
  return facts;
}

Facts read_additions(const schema::Callable& callable, const Namespace& golden, Member& member) {
  Typing typing{.call = read_annotations(callable), .value = type_in(callable.instance_of())};
  for (const schema::Overload& overload : callable.overload()) {
    Signature signature = parse_argspec(overload.argspec()).value_or(Argspec()).signature;
    read_passing(overload, signature.params);
    typing.overloads.push_back({std::move(signature), read_annotations(overload)});
  }
  Facts facts = read_shared_additions(callable, golden, std::move(typing), member);
  facts.decorated = callable.decorated();
  facts.forwarded = callable.forwarded();
  facts.old_keywords.assign(callable.old_keyword().begin(), callable.old_keyword().end());
  if (callable.has_gives()) facts.result = static_cast<Facts::Result>(callable.gives());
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

Boxed<Traits> read_traits(const schema::Namespace& body) {
  Traits traits{.sort = static_cast<Traits::Sort>(body.has_sort() ? body.sort() : 0),
                .final = body.final(),
                .slots = body.slots(),
                .typed = body.typed(),
                .open = body.open(),
                .open_state = body.open_state(),
                .unknown_base = body.unknown_base(),
                .generic_in_stub = body.generic_in_stub(),
                .type_parameters = read_type_parameters(body),
                .indirect_bases = {body.indirect_base().begin(), body.indirect_base().end()},
                .fields = {body.field().begin(), body.field().end()},
                .patterns = {body.pattern().begin(), body.pattern().end()},
                .missing = {body.missing().begin(), body.missing().end()}};
  for (const std::string& text : body.generic_base()) {
    if (SharedType base = type_in(text)) traits.generic_bases.push_back(std::move(base));
  }
  return traits == Traits() ? Boxed<Traits>() : Boxed(std::move(traits));
}

Known known_in_version(unsigned version) {
  return version == 0 ? Known() : version == 1 ? kKnownByImport : kAllKnown;
}

std::optional<Namespace> read_recording(std::string_view text) {
  const SharedFile file = read_golden(text, nullptr);
  if (file == nullptr || file->error) return std::nullopt;
  return static_cast<const GoldenFile&>(*file).golden;
}

}  // namespace gitapi::formats::golden
