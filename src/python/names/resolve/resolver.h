#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "python/names/resolve/program.h"

// What a name or a dotted name stands for.
namespace gitapi::python::names {

// A type checker also sees what stands under TYPE_CHECKING.
enum class View { kRuntime, kTyping };

// Where an expression is evaluated.
struct Site {
  static constexpr std::uint32_t kEnd = std::numeric_limits<std::uint32_t>::max();
  Slot* scope = nullptr;
  std::uint32_t order = kEnd;  // the bindings before this one have run
  View view = View::kRuntime;

  Site for_types() const { return {scope, kEnd, View::kTyping}; }
  // Inside the body of a function that is defined here.
  Site for_body() const { return {&scope->top()}; }
};

// It points into syntax, so it lasts only until the next reload.
struct Value {
  enum class Kind {
    kAbsent,
    kUnknown,  // it is the package's own, as far as anything tells
    kForeign,  // `name` is its dotted name, which for a builtin has no dot
    kModule,   // `slot` is its top level
    kClass,    // `binding` is its statement, or the assignment of a call that makes it
    kFunction,
    kData,  // any other assignment or annotation, or a class statement that a decorator makes an instance of
  };
  Kind kind = Kind::kAbsent;
  Slot* slot = nullptr;
  const NameBinding* binding = nullptr;
  std::string name;
  bool is_bound = false;  // a method that was taken from an instance
  Slot* fork = nullptr;   // a name on the way here that other branches bind to something else

  explicit operator bool() const { return kind != Kind::kAbsent; }
  bool is(Kind other) const { return kind == other; }
  bool is_known() const { return kind > Kind::kUnknown; }
  bool is_foreign(std::string_view dotted) const { return kind == Kind::kForeign && name == dotted; }
  // The expression that it was assigned, if any.
  const Expr* assigned() const { return binding != nullptr ? binding->value : nullptr; }
  Site site() const { return {slot->parent(), binding->order}; }
  // The last part of what it is called where it is defined.
  std::string_view short_name() const { return slot != nullptr ? slot->name() : last_part(name); }
};

using ValueKind = Value::Kind;

// A value, and the statement that put it in one scope.
struct Resolution {
  Value value;
  const NameBinding* binding = nullptr;
};

// One is made for each question. It gives up on what goes too deep or takes too long, so that a circle of
// names ends, and ends in the same way whatever was asked before.
class Resolver {
 public:
  // The tables of star imports and of lookup hooks are made by a plain one, which consults neither.
  enum class Reach { kFull, kPlain };
  explicit Resolver(Reach reach = Reach::kFull) : reach_(reach) {}

  // Holds one level of a recursion. It is false where there is no more room, or where `binding` is being
  // followed already.
  class Step {
   public:
    explicit Step(Resolver& resolver, const NameBinding* binding = nullptr, const Slot* slot = nullptr);
    Step(const Step&) = delete;
    ~Step() { resolver_.active_.pop_back(); }
    explicit operator bool() const { return is_allowed_; }

   private:
    Resolver& resolver_;
    bool is_allowed_;
  };

  // Unknown for anything but a name or a dotted name.
  Value evaluate(const Site& site, const Expr& expr);
  Value lookup(const Site& site, std::string_view name);
  Value attribute(const Value& holder, std::string_view name, View view = View::kRuntime);
  // In that one scope alone.
  Resolution resolve(const Site& site, std::string_view name);
  // The functions, classes and values that the other branches of its fork give.
  std::vector<Value> alternatives(const Value& value);
  // What one name of an import statement binds.
  Value imported(Module& module, const Stmt& stmt, const syntax::Alias& alias, View view = View::kRuntime);
  Value module_named(Program& program, std::string_view name);

  // A base that cannot be seen is an unknown value.
  std::vector<Value> bases_of(const Value& type);
  // Whether it or one of its ancestors passes the test. It remembers nothing, unlike a Lineage.
  bool any_ancestor(const Value& type, const std::function<bool(const Value&)>& test);
  // The class that the value was made by calling. Absent where there is none.
  Value class_of(const Value& instance);

 private:
  Value value_of(Slot& slot, const NameBinding& binding, View view);
  Value assigned_value(Slot& slot, const NameBinding& binding, View view);
  Resolution through_stars(const Site& site, std::string_view name, const NameBinding* after);
  Value module_attribute(Module& module, std::string_view name, View view);
  Value served_by_hook(Module& module, std::string_view name);
  void add_base(const Site& site, const Expr& base, std::vector<Value>& bases);

  Reach reach_;
  std::vector<std::pair<const NameBinding*, const Slot*>> active_;
  int steps_ = 0;
};

// The absolute name of the module that `from ... import` takes from. Empty where it leads above the top.
std::string source_of_import(Module& module, const Stmt& stmt);

// Whether it is `f(name)` or `g(f(name), ...)`, which decorates without the sign.
bool decorates(const Expr& call, std::string_view name);

// Whether it is a function such as `def single(cls): return cls()`, which as a decorator gives an instance.
bool calls_its_argument(const Value& function);

// Whether the module's stub has a class of that name, for which the code shows only this guess or plain
// value.
bool is_class_in_stub(const Value& value, Module& module, std::string_view name);

// The slot that has this one binding of a name, as in "Cart@2".
Slot& slot_of_binding(Slot& name, const NameBinding& binding);

// The class that a slot defines, by a statement or by a call such as namedtuple(). Absent where it has none.
Value class_defined_by(Resolver& resolver, Slot& slot);

}  // namespace gitapi::python::names
