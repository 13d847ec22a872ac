#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/engine/engine.h"
#include "gitapi/releases/releases.h"

namespace gitapi::releases {

// One for each surface and overload that has the symbol.
std::span<const ListedSymbol> listed_as(const engine::Listing& listing, std::string_view symbol);

// One thing that can be deprecated, and then removed.
struct Removable {
  std::string_view symbol;
  std::string_view surface;
  std::string_view overload;
  std::string_view part;  // such as an endpoint; empty for the symbol itself
};

// Whether the listing has it deprecated, by itself or with what holds it.
bool is_deprecated(const engine::Listing& listing, const Removable& thing);

// How much warning its users have had.
struct Notice {
  unsigned releases = 0;  // the last feature releases that had it deprecated, counted up to those wanted
  std::string since;      // the first of them
  std::string enough_in;  // the release that will complete the number wanted; empty where that is out
};

// Reads the feature releases (X.Y), each once.
class Deprecations {
 public:
  Deprecations(engine::Engine& engine, unsigned wanted) : engine_(engine), wanted_(wanted) {}

  // `latest` is one of `releases`.
  Notice notice_of(const Removable& thing, const Releases& releases, const Release& latest);
  const engine::Listing& listing(const ObjectId& tree);

 private:
  const std::vector<const Release*>& feature_releases(const Releases& releases, const Release& latest);

  engine::Engine& engine_;
  unsigned wanted_;
  std::map<ObjectId, engine::Listing> listings_;
  std::map<const Release*, std::vector<const Release*>> features_;
};

// Keeps the symbols that are deprecated, or have parts that are. Under `deprecated_for`, it keeps only what
// may go from `commit` now, and counts the rest by the release after which they may; "" where none can be
// named.
std::map<std::string, std::size_t> keep_removable(engine::Engine& engine,
                                                  const std::optional<ObjectId>& commit,
                                                  std::vector<ListedSymbol>& symbols);

}  // namespace gitapi::releases
