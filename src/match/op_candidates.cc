#include "match/op_candidates.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "gitapi/model/text.h"
#include "match/words.h"

namespace gitapi::match {
namespace {

constexpr int kCommonSignature = 20;

// With the op's own name taken out, since a rename edits that too.
std::string prose_of(const std::string& text, const std::string& name) {
  std::string rest = text;
  for (auto at = rest.find(name); at != std::string::npos; at = rest.find(name, at))
    rest.erase(at, name.size());
  return join(words_of(rest), " ");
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
  const std::string summary = prose_of(def != nullptr ? def->summary : signature->summary, name);
  const std::string description = prose_of(def != nullptr ? def->description : signature->description, name);
  if (!summary.empty()) candidate.traits.push_back({"same summary", summary, kSure});
  if (!description.empty()) candidate.traits.push_back({"same description", description, kSure / 2});
  if (signature != nullptr) {
    std::string text = signature_text(*signature);
    for (const OpAttr& attr : signature->attrs) text += " " + attr.name + ":" + attr.type;
    candidate.traits.push_back(
        {"same op signature", text, is_telling(*signature) ? kSure : kCommonSignature});
  }
  if (!summary.empty()) {
    for (const std::string_view word : split(summary, ' ')) candidate.shape.emplace_back(word);
  }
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
