// What sort of thing a call gives: a value, something to await, or something for `with`.

#include "gitapi/model/text.h"
#include "python/compare/rules/subjects.h"

namespace gitapi::python::compare {
namespace {

using enum Severity;

constexpr RuleInfo kAsyncChanged{
    "signature.async_changed",
    Subject::kSymbol,
    Event::kChanged,
    kBreaking,
    "{symbol} changed from {before} to {after}",
    "callers get another sort of result",
    "A Python function has become `async`, or no longer is. Where it no longer is, it may still return "
    "something to await, but only an annotation can show that.",
    "def fetch(url)",
    "async def fetch(url)",
    "Add or remove `await`."};
constexpr RuleInfo kResultChanged{"signature.result_changed",
                                  Subject::kSymbol,
                                  Event::kChanged,
                                  kBreaking,
                                  "{symbol} now gives {after} instead of {before}",
                                  "callers get another sort of result",
                                  "A Python function has stopped giving a context manager, or gives one in "
                                  "place of a generator. One that is only written another way is no change.",
                                  "@contextmanager\ndef session()",
                                  "def session()",
                                  "Use the result as what it now is."};

std::string text_of(Facts::Async async) {
  using enum Facts::Async;
  return async == kCoroutine ? "async" : async == kGenerator ? "an async generator" : "synchronous";
}

const SharedType& shown_result(const Member& callable) {
  const Typing& typing = callable.typing();
  return typing.call.result != nullptr ? typing.call.result : typing.inferred;
}

// A plain function may hand on what an `async def` made.
bool stands_in_for(const Member& plain, Facts::Async async) {
  const SharedType& result = shown_result(plain);
  if (plain.facts().async != Facts::Async::kNo || result == nullptr) return false;
  const auto is = [&](std::string_view name) { return last_part(result->name) == name; };
  return async == Facts::Async::kCoroutine ? is("Awaitable") || is("Coroutine") || is("Future") || is("Task")
                                           : is("AsyncIterator") || is("AsyncGenerator");
}

// What a call gives, as far as `with` is concerned.
struct Given {
  std::string text;      // empty where it may be a context manager
  bool is_shown = true;  // and otherwise nothing tells
};

Given given_by(const Symbol& symbol, Context& context, Side side) {
  using enum Facts::Result;
  const Facts& facts = symbol.member->facts();
  if (facts.result == kContextManager) return {"a context manager"};
  if (facts.result == kAsyncContextManager) return {"an async context manager"};
  if (facts.decorated) return {};
  if (facts.async != Facts::Async::kNo)
    return {facts.async == Facts::Async::kCoroutine ? "a coroutine" : text_of(facts.async)};
  if (facts.result == kGenerator) return {"a generator"};
  SharedType type = shown_result(*symbol.member);
  if (type == nullptr) {
    const ApiSurface& surface = context.surface();
    type = body_of(symbol, *(side == Side::kAfter ? surface.after : surface.before).api)
               .value_or(BodyEvidence())
               .result;
  }
  if (type == nullptr) return {.is_shown = false};
  if (type->kind != Type::Kind::kNone && type->kind != Type::Kind::kClass) return {};
  const Namespace* own = context.classes.find_any(side, type->name);
  const bool is_plain = own != nullptr
                            ? own->find_reachable("__enter__") == nullptr &&
                                  own->find_reachable("__aenter__") == nullptr && !own->traits().unknown_base
                            : (parent_of(type->name).empty() && type->name != "object") ||
                                  parent_of(type->name) == "collections.abc";
  return {is_plain ? to_text(*type) : std::string()};
}

void judge_context_manager(SymbolSink& sink) {
  const Given before = given_by(*sink.pair().before, sink.context(), Side::kBefore);
  const Given after = given_by(*sink.pair().after, sink.context(), Side::kAfter);
  if (before.text.empty() || (after.text.empty() && after.is_shown)) return;
  Change& change = sink.add(kResultChanged);
  set_values(change, before.text, after.is_shown ? after.text : "an unknown result");
  if (!after.is_shown) set_effect(change, kRisky, "nothing shows that `with` still works on it");
  const SharedType& was = shown_result(*sink.pair().before->member);
  if (was != nullptr && was->name == "collections.abc.Callable" &&
      is_context_manager(sink.pair().after->member->facts().result) &&
      !is_context_manager(sink.pair().before->member->facts().result))
    set_effect(change, kRisky, "it still serves as a decorator, but other calls of the result break");
}

}  // namespace

Kinds result_kinds() { return {&kAsyncChanged, &kResultChanged}; }

bool is_context_manager(Facts::Result result) {
  return result == Facts::Result::kContextManager || result == Facts::Result::kAsyncContextManager;
}

void judge_result(SymbolSink& sink) {
  const Member& before = *sink.pair().before->member;
  const Member& after = *sink.pair().after->member;
  const Facts& was = before.facts();
  const Facts& now = after.facts();
  const Known known = was.known & now.known;
  if (!known.marks || was.stands_for_class || now.stands_for_class) return;
  if (is_context_manager(was.result) || is_context_manager(now.result)) {
    if (known.traits && was.result != now.result) judge_context_manager(sink);
  } else if (was.async != now.async && !stands_in_for(before, now.async) &&
             !stands_in_for(after, was.async) && (known.wrappers || (!was.decorated && !now.decorated))) {
    set_values(sink.add(kAsyncChanged), text_of(was.async), text_of(now.async));
  }
}

}  // namespace gitapi::python::compare
