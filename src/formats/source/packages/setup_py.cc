// setup.py, by its literals. Nothing is run, so a variable stands for everything that is ever put in it.
#include <algorithm>
#include <functional>
#include <set>

#include "formats/source/packages/project.h"
#include "gitapi/model/text.h"
#include "gitapi/python/syntax/encoding.h"
#include "gitapi/python/syntax/parse.h"
#include "gitapi/python/syntax/spelling.h"
#include "gitapi/python/syntax/walk.h"

namespace gitapi::formats::source::packages {
namespace {

namespace syntax = gitapi::python::syntax;
using syntax::Expr;
using syntax::Stmt;
using Exprs = std::vector<const Expr*>;
using Keyed = std::vector<std::pair<std::string, const Expr*>>;

// Each use of a variable opens it anew, which a long script could make quadratic.
constexpr std::size_t kMaxSteps = 1'000'000;

// The last part of the function's name; empty where it is no call.
std::string_view callee(const Expr& expr) {
  if (!expr.is(Expr::Kind::kCall)) return {};
  return expr[0].is(Expr::Kind::kName) || expr[0].is(Expr::Kind::kAttribute) ? expr[0].text : "";
}

const Expr* argument(const Expr& call, std::size_t position, std::string_view keyword) {
  for (std::size_t at = 1; at < call.items.size(); ++at) {
    const Expr& each = call[at];
    if (each.is(Expr::Kind::kKeyword) && each.text == keyword) return &each[0];
    if (!each.is(Expr::Kind::kKeyword) && at == position + 1) return &each;
  }
  return nullptr;
}

class SetupScript {
 public:
  explicit SetupScript(syntax::List<Stmt> body) {
    syntax::walk(body, [&](const Stmt& statement) {
      note_assignment(statement);
      syntax::for_each_expression(statement, [&](const Expr& whole) {
        syntax::walk(whole, [&](const Expr& part) {
          note_call(part);
          return true;
        });
      });
      return true;
    });
  }

  Project project() {
    Project project{.exists = !setups_.empty()};
    for (const Expr* call : setups_) {
      for (const auto& [key, value] : entries(*call)) read_keyword(key, *value, project);
    }
    for (const Expr* call : extensions_) {
      if (const auto name = text(argument(*call, 0, "name"))) project.needs.compiled.push_back(*name);
    }
    return steps_ <= kMaxSteps ? project
                               : Project{.error = Problem{1, "its variables are too tangled to follow"}};
  }

 private:
  void note_assignment(const Stmt& statement) {
    const bool plain = statement.is(Stmt::Kind::kAssign);
    if (!plain && !statement.is(Stmt::Kind::kAugmented) && !statement.is(Stmt::Kind::kAnnotated)) return;
    for (std::size_t at = 0; statement.value && at < (plain ? statement.operands.size() : 1); ++at) {
      const Expr& target = statement.operands[at];
      if (target.is(Expr::Kind::kName)) values_[target.text].push_back(&statement.value);
      if (target.is(Expr::Kind::kSubscript) && target[0].is(Expr::Kind::kName) &&
          target[1].is(Expr::Kind::kString))
        keyed_[target[0].text].emplace_back(syntax::string_value(target[1]), &statement.value);
    }
  }

  void note_call(const Expr& call) {
    const std::string_view name = callee(call);
    if (name == "setup") setups_.push_back(&call);
    if (name.ends_with("Extension")) extensions_.push_back(&call);
    if (name.empty() || call.items.size() < 2 || !call[0].is(Expr::Kind::kAttribute)) return;
    const Expr& owner = call[0][0];
    if (!owner.is(Expr::Kind::kName)) return;
    if (name == "append" || name == "extend") values_[owner.text].push_back(&call[1]);
    if (name == "update") values_[owner.text].push_back(call[1].is(Expr::Kind::kKeyword) ? &call : &call[1]);
  }

  // What an expression may hold, through variables, lists, sums and choices. Each variable is opened once.
  Exprs parts(const Expr* whole) const {
    using enum Expr::Kind;
    Exprs found;
    std::set<std::string_view> opened;
    for (Exprs left = whole != nullptr ? Exprs{whole} : Exprs(); !left.empty() && ++steps_ <= kMaxSteps;) {
      const Expr& expr = *left.back();
      left.pop_back();
      const auto variable = expr.is(kName) ? values_.find(expr.text) : values_.end();
      const bool converts = expr.items.size() == 2 && (callee(expr) == "list" || callee(expr) == "sorted");
      if (variable != values_.end()) {
        if (!opened.insert(expr.text).second) continue;
        if (keyed_.contains(expr.text)) found.push_back(&expr);
        left.insert(left.end(), variable->second.rbegin(), variable->second.rend());
      } else if (expr.is(kList) || expr.is(kTuple) || expr.is(kSet) || expr.is(kStarred) ||
                 is_sum_of_lists(expr)) {
        for (std::size_t at = expr.items.size(); at-- > 0;) left.push_back(&expr[at]);
      } else if (expr.is(kConditional)) {
        left.insert(left.end(), {&expr[2], &expr[0]});
      } else if (converts) {
        left.push_back(&expr[1]);
      } else if (expr.is(kComprehension) && expr[0].is(kName) && expr[1][0].is_name(expr[0].text)) {
        left.push_back(&expr[1][1]);
      } else {
        found.push_back(&expr);
      }
    }
    return found;
  }

  static bool is_sum_of_lists(const Expr& expr) {
    return expr.is(Expr::Kind::kBinary) && expr.text == "+" &&
           std::none_of(expr.items.begin(), expr.items.end(),
                        [](const Expr& each) { return each.is(Expr::Kind::kString); });
  }

  Texts texts(const Expr* expr) const {
    Texts found;
    for (const Expr* part : parts(expr)) {
      if (part->is(Expr::Kind::kString)) found.push_back(syntax::string_value(*part));
    }
    return found;
  }

  std::optional<std::string> text(const Expr* expr) const {
    const Texts found = texts(expr);
    return found.empty() ? std::nullopt : std::optional(found.front());
  }

  // A string, or os.path.join of strings.
  std::optional<std::string> path(const Expr* expr) const {
    const Exprs found = parts(expr);
    if (found.empty()) return std::nullopt;
    if (callee(*found[0]) != "join") {
      const std::optional<std::string> whole = text(found[0]);
      return whole ? std::optional(plain_path(*whole)) : std::nullopt;
    }
    // A part that is computed is the script's own folder.
    std::string whole;
    for (const Expr& part : found[0]->items.from(1)) whole = joined(whole, text(&part).value_or(""));
    return plain_path(whole);
  }

  // Of a dictionary, or the keywords of a call.
  Keyed entries(const Expr& whole) const {
    Keyed found;
    std::set<const Expr*> seen;
    for (Exprs left = parts(&whole); !left.empty();) {
      const Expr& expr = *left.back();
      left.pop_back();
      if (!seen.insert(&expr).second) continue;
      steps_ += expr.items.size();
      if (const auto set = keyed_.find(expr.text); expr.is(Expr::Kind::kName) && set != keyed_.end())
        found.insert(found.end(), set->second.begin(), set->second.end());
      for (const Expr& item : expr.items) {
        if (item.is(Expr::Kind::kKeyword)) found.emplace_back(item.text, &item[0]);
        if (const auto key = item.is(Expr::Kind::kPair) ? text(&item[0]) : std::nullopt)
          found.emplace_back(*key, &item[1]);
        if (!item.is(Expr::Kind::kStarred)) continue;
        const Exprs more = parts(&item);
        left.insert(left.end(), more.begin(), more.end());
      }
    }
    return found;
  }

  void read_packages(const Expr& value, Project& project) const {
    for (const Expr* part : parts(&value)) {
      const std::string_view finder = callee(*part);
      if (part->is(Expr::Kind::kString)) {
        project.modules.push_back({replaced(syntax::string_value(*part), "/", ".")});
      } else if (finder == "find_packages" || finder == "find_namespace_packages" || finder == "find") {
        const Expr* where = argument(*part, 0, "where");
        project.searches.push_back({.root = path(where),
                                    .include = texts(argument(*part, 2, "include")),
                                    .exclude = texts(argument(*part, 1, "exclude")),
                                    .takes_namespaces = finder != "find_packages"});
      } else {
        project.is_partial = true;
      }
    }
  }

  void read_keyword(std::string_view key, const Expr& value, Project& project) const {
    if (key == "name") project.name = text(&value).value_or("");
    if (key == "packages" || key == "py_modules") read_packages(value, project);
    if (key == "install_requires") project.needs.requirements = texts(&value);
    if (key != "package_dir" && key != "extras_require") return;
    for (const auto& [name, each] : entries(value)) {
      if (key == "extras_require") {
        project.needs.extras[name] = texts(each);
      } else if (const std::optional<std::string> folder = path(each)) {
        project.folders[name] = *folder;
      }
    }
  }

  std::map<std::string_view, Exprs> values_;
  std::map<std::string_view, Keyed> keyed_;  // from NAME["key"] = value
  Exprs setups_;
  Exprs extensions_;
  mutable std::size_t steps_ = 0;
};

}  // namespace

Project read_setup_py(std::string_view bytes) {
  std::string storage;
  const syntax::Decoded decoded = syntax::decode(bytes, storage);
  if (decoded.error) return {.error = decoded.error};
  const syntax::Tree tree = syntax::parse(decoded.text, syntax::Bodies::kParse);
  if (tree.error) return {.error = tree.error};
  return SetupScript(tree.body).project();
}

}  // namespace gitapi::formats::source::packages
