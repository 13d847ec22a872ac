#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/ops/catalogues.h"
#include "formats/ops/layers.h"
#include "gitapi/match/alignment.h"

// What pairing hands to the rules: the same op before and after, where either may be absent.
namespace gitapi::formats::ops {

struct OpPair {
  std::string surface;
  std::optional<OpState> before;
  std::optional<OpState> after;
  std::vector<std::string> evidence;
  std::vector<std::string> replacement;
  Standing standing = Standing::kLasting;
  // Beside api_defs, an op list decides neither which ops exist nor their docs.
  enum class Source { kBase, kLanguage, kPython, kOpList, kOpListBesideApiDefs } source = Source::kBase;
  // What became of all the surface's files. With kOnlyRecordGoes, other files still tell of the op.
  enum class Files { kLast, kArrive, kGo, kOnlyRecordGoes } files = Files::kLast;
  match::Alignment inputs;  // of the signatures
  match::Alignment outputs;
  match::Alignment attrs;

  bool is_language() const { return source == Source::kLanguage || source == Source::kPython; }
};

bool is_for_python(std::string_view folder);

// Every op that may differ, once for each surface where it may. Adds the renames to `hints`.
std::vector<OpPair> pair_ops(const OpCatalogue& catalogue, Hints& hints);

}  // namespace gitapi::formats::ops
