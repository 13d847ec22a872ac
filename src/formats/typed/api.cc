#include "formats/typed/api.h"

#include <algorithm>
#include <set>

#include "formats/typed/language.h"
#include "gitapi/model/error.h"

namespace gitapi::formats::typed {
namespace {

// A file that did not change is the same memory on both sides.
bool same_text(std::string_view a, std::string_view b) {
  return a.size() == b.size() && (a.data() == b.data() || a == b);
}

// A`1.B gives A.B.
std::string without_arities(std::string_view key) {
  std::string plain;
  for (auto mark = key.find('`'); mark != std::string_view::npos; mark = key.find('`')) {
    plain += key.substr(0, mark);
    key.remove_prefix(std::min(key.find_first_not_of("0123456789", mark + 1), key.size()));
  }
  return plain += key;
}

}  // namespace

bool Lineage::contains(std::string_view key) const {
  return std::ranges::find(unknown, key) != unknown.end() ||
         std::ranges::any_of(known, [&](const Type* type) { return type->key == key; });
}

bool Lineage::has_unseen_members() const {
  return !unknown.empty() || std::ranges::any_of(known, [](const Type* type) { return type->is(kOpaque); });
}

Api::Api(const Language& language, std::string target, Blocks blocks)
    : language_(&language), target_(std::move(target)), blocks_(std::move(blocks)) {}

const Type* Api::find(std::string_view key) const {
  if (const auto made = types_.find(key); made != types_.end()) return made->second;
  const auto block = blocks_.find(key);
  if (block == blocks_.end()) return nullptr;
  const auto is_same_line = [](const Listed& a, const Listed& b) {
    return a.text.data() == b.text.data() && a.place.file == b.place.file && a.status == b.status &&
           a.annotated == b.annotated;
  };
  const auto [first, last] = declared->equal_range(key);
  auto type = std::find_if(first, last, [&](const auto& known) {
    return std::ranges::equal(*known.second.first, block->second, is_same_line);
  });
  if (type == last)
    type = declared->emplace(block->first,
                             std::pair(&block->second, language_->declare(block->first, block->second)));
  return types_[block->first] = &type->second.second;
}

std::string_view Api::outer_of(std::string_view key) const {
  for (auto cut = key.find_last_of(".$"); cut != std::string_view::npos; cut = key.find_last_of(".$")) {
    key = key.substr(0, cut);
    if (contains(key)) return key;
  }
  return {};
}

const Type* Api::find_supertype(std::string_view key) const {
  if (const Type* own = find(key)) return own;
  if (const Type* built_in = language_->built_in(key)) return built_in;
  const Api* home = home_of(key);
  return home != nullptr ? home->find(key) : nullptr;
}

const Api* Api::home_of(std::string_view key) const {
  if (contains(key)) return this;
  return neighbour && !language_->is_foreign(key) ? neighbour(key) : nullptr;
}

bool Api::has_markers() const { return language_->has_opt_in_markers(); }

std::vector<const Type*> Api::heirs_of(std::string_view key) const {
  if (!heirs_) {
    heirs_.emplace();
    for (const auto& [other, lines] : blocks_) {
      if (!language_->may_be_extended(lines)) continue;
      const Type* heir = find(other);
      for (const std::string& supertype : heir->supertypes) heirs_->emplace(supertype, heir);
    }
  }
  std::vector<const Type*> heirs;
  for (auto [heir, end] = heirs_->equal_range(key); heir != end; ++heir) heirs.push_back(heir->second);
  return heirs;
}

const Lineage& Api::lineage_of(const Type& type) const {
  const auto [entry, is_new] = lineages_.try_emplace(&type);
  Lineage& lineage = entry->second;
  if (!is_new) return lineage;
  std::set<std::string_view> seen = {type.key};
  for (std::size_t next = 0; next <= lineage.known.size(); ++next) {
    for (const std::string& key : (next == 0 ? &type : lineage.known[next - 1])->supertypes) {
      if (!seen.insert(key).second) continue;
      if (seen.size() > kMostSupertypes + 1) {
        throw Error(std::string(type.place.file) + ": " + type.symbol + " has more than " +
                    std::to_string(kMostSupertypes) + " supertypes; leave that file out of the comparison");
      }
      if (const Type* supertype = find_supertype(key)) {
        lineage.known.push_back(supertype);
      } else {
        lineage.unknown.push_back(key);
      }
    }
  }
  return lineage;
}

bool Api::proves_reference(std::string_view type) const {
  if (!reference_types_) reference_types_ = language_->reference_types(blocks_);
  return reference_types_->contains(type);
}

bool Api::has_other_arity(std::string_view key) const {
  if (!generics_) {
    generics_.emplace();
    for (const auto& [other, lines] : blocks_) {
      if (other.find('`') != std::string_view::npos) generics_->emplace(without_arities(other), other);
    }
  }
  const std::string plain = without_arities(key);
  const auto [first, last] = generics_->equal_range(plain);
  return (plain != key && contains(plain)) ||
         std::any_of(first, last, [&](const auto& generic) { return generic.second != key; });
}

const Api* find_target(const Module& module, std::string_view target) {
  const auto found = std::ranges::find_if(module, [&](const auto& api) { return api->target() == target; });
  return found == module.end() ? nullptr : found->get();
}

bool same_lines(const std::vector<Listed>& a, const std::vector<Listed>& b) {
  return std::ranges::equal(a, b, [](const Listed& x, const Listed& y) {
    return x.status == y.status && same_text(x.text, y.text);
  });
}

}  // namespace gitapi::formats::typed
