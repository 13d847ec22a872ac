#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "impact/fix/fix.h"
#include "impact/fix/plan.h"
#include "impact/uses/walker.h"

namespace gitapi::impact {

// `a.b.c` at depth 1 is `a.b`.
const Expr& part_of(const Expr& node, std::size_t depth);

// Rewrites a dotted name so that it reaches a symbol's new home, with an import where it needs one.
class Mover {
 public:
  explicit Mover(Walker& walker) : walker_(walker), taken_(walker.names()) {}

  // `node` is the site's, or a part of that.
  void move(Plan& plan, const Site& site, const Expr& node, const Move& move);
  // For an import that is rewritten itself.
  void note_loaded(const Stmt& import, const std::string& module) { loaded_.emplace_back(&import, module); }

 private:
  using Visible = std::pair<const Scope*, const Imported*>;

  std::vector<Visible> visible(const Site& site) const;
  bool is_steady(const Site& site, const Visible& import) const;
  const Stmt& anchor(const Site& site) const;
  std::string free_name(const std::string& wanted, const std::string& module);
  std::string add_import(Plan& plan, const Site& site, const std::string& module);
  void load(Plan& plan, const Site& site, const std::string& module);
  void import_starred(Plan& plan, const Site& site, const Expr& name, const Move& move);

  Walker& walker_;
  NameSet taken_;
  std::vector<std::pair<const Stmt*, std::string>> loaded_;
  std::map<std::string, std::string> made_;  // the names that new imports bind, and their modules
};

}  // namespace gitapi::impact
