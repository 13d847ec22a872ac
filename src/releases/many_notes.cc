#include "gitapi/releases/many_notes.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>

#include "gitapi/engine/context.h"

namespace gitapi::releases {
namespace {

// Each holds a whole release in memory, and walks on threads of its own.
constexpr unsigned kMostAtOnce = 4;

unsigned notes_at_once(engine::Engine& engine, const std::vector<ReleaseSpan>& spans) {
  const engine::Settings& settings = engine.settings();
  if (spans.size() < 3 || settings.fetch || !may_use_helper(settings)) return 1;
  // Source is resolved from the last version that was, so it is read fastest in order.
  return engine.context().sources.may_read() ? 1 : std::min(thread_count(settings), kMostAtOnce);
}

}  // namespace

std::vector<ReleaseNotes> notes_of_each(engine::Engine& engine, const Releases& releases,
                                        const std::vector<ReleaseSpan>& spans, const NotesHooks& hooks) {
  for (const ReleaseSpan& span : spans) engine.context().sources.consider(span.head);
  std::vector<ReleaseNotes> notes(spans.size());
  std::vector<std::exception_ptr> failures(spans.size());
  std::atomic<std::size_t> next = 0;
  const auto make_next = [&](const NotesHooks& own) {
    const std::size_t at = next++;
    if (at >= spans.size()) return false;
    try {
      notes[at] = release_notes(engine, engine.repository(), releases, spans[at], own);
    } catch (...) {
      failures[at] = std::current_exception();
      next = spans.size();
    }
    return true;
  };
  // The first may give advice on a version, and fills the caches for the rest.
  make_next(hooks);
  NotesHooks silent = hooks;
  silent.progress = nullptr;
  {
    std::vector<std::jthread> helpers(notes_at_once(engine, spans) - 1);
    for (std::jthread& helper : helpers) {
      helper = std::jthread([&] {
        while (make_next(silent)) {
        }
      });
    }
    while (make_next(hooks)) {
    }
  }
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
  return notes;
}

}  // namespace gitapi::releases
