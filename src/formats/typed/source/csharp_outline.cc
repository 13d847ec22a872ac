#include <algorithm>
#include <array>

#include "formats/shared/source_text.h"
#include "formats/typed/source/outline.h"
#include "formats/typed/source/scanner.h"
#include "gitapi/model/limits.h"

namespace gitapi::formats::typed::source {
namespace {

// Only while reading.
constexpr unsigned kPublic = 1U << 27;
constexpr unsigned kPrivate = 1U << 29;

constexpr auto kCSharpModifiers =
    std::to_array<std::pair<std::string_view, unsigned>>({{"public", kPublic},
                                                          {"private", kPrivate},
                                                          {"internal", kUnseen},
                                                          {"protected", kProtected},
                                                          {"sealed", kSealed},
                                                          {"abstract", kAbstract},
                                                          {"override", kOverrides},
                                                          {"partial", kSplit},
                                                          {"static", kStatic},
                                                          {"virtual", 0},
                                                          {"readonly", 0},
                                                          {"const", 0},
                                                          {"new", 0},
                                                          {"async", 0},
                                                          {"unsafe", 0},
                                                          {"extern", 0},
                                                          {"volatile", 0},
                                                          {"required", 0},
                                                          {"event", 0},
                                                          {"ref", 0},
                                                          {"file", 0},
                                                          {"fixed", 0},
                                                          {"global", 0}});

class CSharpReader {
 public:
  explicit CSharpReader(std::string_view text) : in_(text, Scanner::Syntax::kCSharp) {}

  std::shared_ptr<const Outline> run() {
    read_namespace("", 0);
    return std::make_shared<const Outline>(std::move(types_), std::move(imports_),
                                           in_.at_end() && !in_.has_failed());
  }

 private:
  using Form = Declared::Form;

  void read_namespace(std::string space, int depth) {
    if (depth > kMaxNesting) return in_.fail();
    while (!in_.at_end() && !in_.at("}")) {
      Declared declared = read_modifiers(nullptr);
      if (in_.accept("using")) {
        imports_.push_back(in_.take_dotted_name() + ".*");
        skip_statement();
      } else if (in_.accept("namespace")) {
        const std::string inner = (space.empty() ? "" : space + ".") + in_.take_dotted_name();
        if (!in_.accept("{")) {
          if (++depth > kMaxNesting) return in_.fail();
          space = inner;
          continue;
        }
        read_namespace(inner, depth + 1);
        if (!in_.accept("}")) in_.fail();
      } else if (at_type()) {
        declared.space = space;
        types_.push_back(read_type(std::move(declared), depth));
      } else if (!in_.at("}")) {
        in_.skip();
      }
    }
  }

  bool at_type() const {
    return in_.at("class") || in_.at("struct") || in_.at("interface") || in_.at("enum") ||
           (in_.at("record") && in_.ahead().at_word()) || (in_.at("delegate") && !in_.ahead().at("*"));
  }

  void read_attributes(Declared& declared) {
    while (in_.accept("[")) {
      const bool has_target = in_.ahead().at(":");
      const bool is_own = !has_target || (!in_.at("assembly") && !in_.at("module") && !in_.at("return"));
      if (has_target) in_ = in_.ahead().ahead();
      while (!in_.at_end() && !in_.accept("]")) {
        Annotation attribute{in_.take_dotted_name()};
        if (attribute.name.empty()) in_.skip();
        if (attribute.name.ends_with("Attribute")) attribute.name.resize(attribute.name.size() - 9);
        if (in_.at("(")) attribute.arguments = in_.skip();
        if (is_own && !attribute.name.empty()) declared.annotations.push_back(std::move(attribute));
      }
    }
  }

  Declared read_modifiers(const Declared* owner) {
    Declared declared;
    for (read_attributes(declared); in_.at_word(); read_attributes(declared)) {
      const auto* const known = std::ranges::find_if(
          kCSharpModifiers, [&](const auto& modifier) { return in_.at(modifier.first); });
      if (known == kCSharpModifiers.end() || (in_.at("global") && !in_.ahead().at("using"))) break;
      declared.marks |= known->second;
      in_.take();
    }
    // Under `#if`, a declaration may have two accessibilities.
    const bool is_seen = declared.is(kPublic) || (declared.is(kProtected) && !declared.is(kPrivate)) ||
                         (owner != nullptr && owner->is(kInterface) && !declared.is(kPrivate | kUnseen));
    declared.marks &= ~(kUnseen | kPublic | kPrivate);
    if (!is_seen) declared.marks |= kUnseen;
    return declared;
  }

  Declared read_type(Declared type, int depth) {
    if (in_.accept("delegate")) {
      read_head(type, "");
      type.form = Form::kType;
      skip_statement();
      return type;
    }
    type.line = in_.line();
    const bool is_record = in_.accept("record");
    const std::string_view keyword = !is_record || in_.at("class") || in_.at("struct") ? in_.take() : "";
    if (keyword == "interface") type.marks |= kInterface;
    if (keyword == "struct" || keyword == "enum") type.marks |= kValueType;
    type.name = in_.take();
    type.arity = in_.skip_angles();
    if (in_.at("(")) {
      Declared constructor{.form = Form::kConstructor, .line = type.line};
      read_parameters(constructor);
      for (const DeclaredParam& param : constructor.params) {
        if (is_record)
          type.members.push_back({.form = Form::kProperty, .name = param.name, .line = type.line});
      }
      type.members.push_back(std::move(constructor));
    }
    for (bool more = in_.accept(":"); more; more = in_.accept(",")) {
      type.bases.emplace_back(take_type());
      if (in_.at("(")) in_.skip();
    }
    read_constraints(type);
    if (!in_.accept("{")) return type;
    keyword == "enum" ? read_values(type) : read_members(type, depth + 1);
    if (!in_.accept("}")) in_.fail();
    return type;
  }

  void read_values(Declared& type) {
    while (!in_.at_end() && !in_.at("}")) {
      Declared value{.form = Form::kProperty};
      read_attributes(value);
      value.line = in_.line();
      value.name = in_.token().text;
      type.members.push_back(std::move(value));
      while (!in_.at_end() && !in_.at("}") && in_.skip() != ",") {
      }
    }
  }

  void read_members(Declared& type, int depth) {
    if (depth > kMaxNesting) return in_.fail();
    while (!in_.at_end() && !in_.at("}")) {
      Declared member = read_modifiers(&type);
      if (at_type()) {
        type.members.push_back(read_type(std::move(member), depth));
      } else if (in_.at("extension") && (in_.ahead().at("(") || in_.ahead().at("<"))) {
        read_constraints(member);
        if (in_.accept("{")) read_members(type, depth + 1);
        if (!in_.accept("}")) in_.fail();
      } else if (in_.at_word() || in_.at("(") || in_.at("~")) {
        read_head(member, type.name);
        read_body(member);
        type.members.push_back(std::move(member));
        read_further_fields(type);
      } else if (!in_.at("}")) {
        in_.skip();
      }
    }
  }

  // `name` gets its last word, and `arity` that word's number of type arguments.
  std::string_view take_type(Token* name = nullptr, std::size_t* arity = nullptr) {
    const std::size_t start = in_.token().start;
    if (in_.at("delegate")) {
      while (!in_.at_end() && !in_.at("<") && !in_.at(";") && !in_.at("}")) in_.skip();
      in_.skip_angles();
      return in_.since(start);
    }
    while (in_.at("(") || in_.at_word()) {
      if (name != nullptr) *name = in_.token();
      if (in_.at("operator") || in_.at("this")) break;
      in_.skip();
      const std::size_t count = in_.skip_angles();
      if (arity != nullptr) *arity = count;
      if (!in_.accept(".") && !in_.accept("::")) break;
    }
    while (in_.at("?") || in_.at("*") || in_.at("[")) in_.skip();
    return in_.since(start);
  }

  // The result, the name and the parameters.
  void read_head(Declared& member, std::string_view owner) {
    member.line = in_.line();
    const bool is_finalizer = in_.accept("~");
    const bool is_constructor = in_.token().text == owner && in_.ahead().at("(");
    if (!is_constructor) take_type();
    const std::size_t start = in_.token().start;
    Token name;
    take_type(&name, &member.arity);
    // An explicit implementation, such as `IDisposable.Dispose`.
    if (name.start > start) member.marks |= kUnseen | kOverrides;
    member.name = (is_finalizer ? "~" : "") + std::string(name.text);
    if (in_.accept("operator")) {
      while (!in_.at_end() && !in_.at("(") && !in_.at(";") && !in_.at("}")) in_.take();
    }
    const bool is_indexer = in_.accept("this");
    member.form = !in_.at("(")                      ? Form::kProperty
                  : is_constructor && !is_finalizer ? Form::kConstructor
                                                    : Form::kFunction;
    if (in_.at("(") || is_indexer) read_parameters(member);
  }

  void read_parameters(Declared& callable) {
    const std::string_view end = in_.take() == "(" ? ")" : "]";
    while (!in_.at_end() && !in_.accept(end)) {
      while (in_.at("[") || in_.at("this") || in_.at("params") || in_.at("ref") || in_.at("out") ||
             in_.at("in") || in_.at("scoped") || in_.at("readonly")) {
        in_.skip();
      }
      DeclaredParam& param = callable.params.emplace_back(DeclaredParam{"", std::string(take_type())});
      if (in_.at_word()) param.name = in_.take();
      param.has_default = in_.at("=");
      while (!in_.at_end() && !in_.at(end) && in_.skip() != ",") {
      }
    }
  }

  // Passes all up to the body, where `#if` may also repeat the head.
  void read_constraints(Declared& declared) {
    std::string_view parameter;
    while (!in_.at_end() && !in_.at("{") && !in_.at("}") && !in_.at(";") && !in_.at("=>") && !in_.at("=")) {
      if (in_.accept("where")) parameter = in_.token().text;
      if (!parameter.empty() && (in_.at("struct") || in_.at("unmanaged")))
        declared.value_type_parameters.emplace_back(parameter);
      // `allows ref struct` is no constraint.
      if (in_.at("allows")) parameter = {};
      if (declared.form == Form::kProperty && in_.at(",")) return;
      in_.skip();
    }
  }

  void read_body(Declared& member) {
    const std::size_t branchings = in_.branchings();
    read_constraints(member);
    if (in_.at("{")) {
      const std::string_view body = in_.skip();
      const bool has_code = body.find('{', 1) != body.npos || body.find("=>") != body.npos;
      if (member.form != Form::kProperty || has_code) member.marks |= kWithBody;
      if (member.form == Form::kProperty && body.find("#if") != body.npos) member.marks |= kUnclear;
    } else if (in_.at("=>")) {
      member.marks |= kWithBody;
    }
    if (in_.at("=>") || in_.at("=") || in_.at(";")) skip_statement();
    if (in_.branchings() != branchings) member.marks |= kUnclear;
  }

  // `int a, b;`. Those after one with a value are passed with it.
  void read_further_fields(Declared& type) {
    while (in_.accept(",") && in_.at_word()) {
      Declared field{.form = Form::kProperty, .line = in_.line(), .marks = type.members.back().marks};
      field.name = in_.take();
      read_body(field);
      type.members.push_back(std::move(field));
    }
  }

  void skip_statement() {
    while (!in_.at_end() && !in_.at("}") && in_.skip() != ";") {
    }
  }

  Scanner in_;
  std::vector<Declared> types_;
  std::vector<std::string> imports_;
};

}  // namespace

std::shared_ptr<const Outline> outline_csharp(std::string_view bytes) {
  std::string storage;
  return CSharpReader(clean_text(bytes, storage)).run();
}

}  // namespace gitapi::formats::typed::source
