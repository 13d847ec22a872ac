#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "gitapi/engine/settings.h"
#include "gitapi/git/repository.h"
#include "gitapi/model/api_format.h"

namespace gitapi::engine {

struct Context;

// One surface in its language's own terms.
struct SurfaceModel {
  std::string surface;
  std::string_view format;
  std::shared_ptr<const ApiModel> model;  // it lasts no longer than the engine
};

// The API of one tree.
struct Listing {
  std::vector<ListedSymbol> symbols;  // by symbol, then surface
  std::vector<Diagnostic> diagnostics;
  bool has_api = false;
  std::string why_no_api;  // as in Review
};

// Runs the pipeline. Failures throw Error; an unreadable API file is a diagnostic.
class Engine {
 public:
  Engine(git::Repository& repository, Settings settings);
  ~Engine();

  // `known` are renames whose two ends may look nothing alike.
  Review diff(const ObjectId& base_commit, const ObjectId& head_commit, const Renames& known = {});
  // For the trees of git/snapshot.h. The review's `base` and `head` are left empty.
  Review diff_trees(const ObjectId& before, const ObjectId& after, const Renames& known = {});
  Review show(const ObjectId& commit, std::size_t parent = 1);

  // From now on this tree alone decides whether source is read, where the policy does not say.
  void decide_source_by(const ObjectId& tree);
  // From now on, a top package whose source is the same in these two trees is no API, and is read only where
  // another refers to it.
  void pass_over_equal_packages(const ObjectId& before, const ObjectId& after);
  // The packages that the policy names, of which none of the trees has either source or API files.
  std::vector<std::string> unfound_packages(const std::vector<ObjectId>& trees);
  // Throws where the policy pins a folder that none of the trees has, since a typo would hide an API.
  void require_pinned_folders(const std::vector<ObjectId>& trees);

  // The pathspec applies, and the policy does not.
  Listing list(const ObjectId& tree);
  std::vector<SurfaceName> surfaces(const ObjectId& tree);
  // Of the surfaces whose format has one.
  std::vector<SurfaceModel> models(const ObjectId& tree);
  // The name of every symbol that a commit has, sorted.
  std::vector<std::string> symbols_at(const ObjectId& commit);

  git::Repository& repository() const;
  const Settings& settings() const;
  const Naming& naming() const;
  Context& context() const { return *context_; }

 private:
  std::unique_ptr<Context> context_;
};

}  // namespace gitapi::engine
