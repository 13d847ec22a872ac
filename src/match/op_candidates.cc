#include "match/op_candidates.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "gitapi/model/text.h"
#include "match/words.h"

namespace gitapi::match {
namespace {

constexpr int kCommonSignature = 20;

std::string prose_of(std::string_view text) { return join(words_of(text), " "); }

// A rename may edit the op's own name in its docs, or leave the text alone.
void add_prose(Candidate& candidate, std::string_view evidence, const std::string& text, int points) {
  if (prose_of(text).empty()) return;
  candidate.traits.push_back({evidence, prose_of(text), points});
  if (mentions(text, candidate.name))
    candidate.traits.push_back({evidence, prose_of(replaced(text, candidate.name, "@")), points});
}

// Hundreds of ops take x and y and give z.
bool is_telling(const OpDef& op) {
  constexpr auto kStock = std::to_array<std::string_view>(
      {"input", "inputs", "output", "outputs", "handle", "value", "dtype", "input_dataset", "output_types",
       "output_shapes", "container", "shared_name", "resource", "features", "activations"});
  const auto telling = [&](const auto& item) {
    return item.name.size() > 1 && std::ranges::count(kStock, item.name) == 0;
  };
  return std::ranges::count_if(op.inputs, telling) + std::ranges::count_if(op.outputs, telling) +
             std::ranges::count_if(op.attrs, telling) >=
         2;
}

}  // namespace

Candidate op_candidate(const std::string& name, const ApiDef* def, const OpDef* signature) {
  Candidate candidate{.name = name};
  const std::string& summary = def != nullptr ? def->summary : signature->summary;
  add_prose(candidate, "same summary", summary, kSure);
  add_prose(candidate, "same description", def != nullptr ? def->description : signature->description,
            kSure / 2);
  if (signature != nullptr) {
    std::string text = signature_text(*signature);
    for (const OpAttr& attr : signature->attrs) text += " " + attr.name + ":" + attr.type;
    candidate.traits.push_back(
        {"same op signature", text, is_telling(*signature) ? kSure : kCommonSignature});
  }
  candidate.shape = words_of(summary);
  std::ranges::sort(candidate.shape);
  return candidate;
}

void mark_twins(std::vector<Candidate>& added, FolderView& after) {
  constexpr std::size_t kMostTwins = 16;
  std::unordered_map<std::string_view, Candidate*> by_name;
  for (Candidate& candidate : added) by_name[candidate.name] = &candidate;
  std::unordered_map<std::string_view, std::vector<std::string_view>> staying;
  std::vector<const ApiDef*> arrivals;
  for (const LoadedFile& file : after.all_api_defs()) {
    for (const ApiDef& op : file.content->ops) {
      if (op.summary.empty()) continue;
      by_name.contains(op.name) ? arrivals.push_back(&op) : staying[op.summary].push_back(op.name);
    }
  }
  for (const ApiDef* op : arrivals) {
    const std::vector<std::string_view>& others = staying[op->summary];
    const Name name(op->name);
    by_name[op->name]->taken =
        others.size() <= kMostTwins && std::ranges::any_of(others, [&](std::string_view other) {
          const NameEdit edit = compare_names(Name(other), name);
          return edit.likeness == Likeness::kWordsAdded && edit.added.size() + edit.dropped.size() == 1;
        });
  }
}

}  // namespace gitapi::match
