#include <algorithm>
#include <array>

#include "formats/shared/source_text.h"
#include "formats/typed/source/outline.h"
#include "formats/typed/source/scanner.h"
#include "gitapi/model/limits.h"

namespace gitapi::formats::typed::source {
namespace {

constexpr unsigned kEnumClass = 1U << 30;  // only while reading

constexpr auto kKotlinModifiers =
    std::to_array<std::pair<std::string_view, unsigned>>({{"public", 0},
                                                          {"private", kUnseen},
                                                          {"internal", kUnseen},
                                                          {"override", kOverrides},
                                                          {"protected", 0},
                                                          {"sealed", kSealed},
                                                          {"abstract", kAbstract},
                                                          {"actual", kSplit | kActual},
                                                          {"open", 0},
                                                          {"expect", kSplit},
                                                          {"companion", kCompanion},
                                                          {"enum", kEnumClass},
                                                          {"final", 0},
                                                          {"data", 0},
                                                          {"annotation", 0},
                                                          {"inner", 0},
                                                          {"value", 0},
                                                          {"inline", 0},
                                                          {"suspend", 0},
                                                          {"operator", 0},
                                                          {"infix", 0},
                                                          {"tailrec", 0},
                                                          {"external", 0},
                                                          {"const", 0},
                                                          {"lateinit", 0},
                                                          {"vararg", 0},
                                                          {"noinline", 0},
                                                          {"crossinline", 0}});

constexpr auto kKotlinKeywords = std::to_array<std::string_view>(
    {"class", "interface", "object", "fun", "val", "var", "constructor", "typealias", "init", "get", "set"});

void take_annotation(Scanner& in, std::vector<Annotation>& annotations) {
  in.take();
  // A use site, as in `@get:JvmName`.
  if (const Scanner colon = in.ahead(); colon.at(":") && colon.is_adjacent()) in = colon.ahead();
  const bool is_list = in.accept("[");
  do {
    Annotation& annotation = annotations.emplace_back(Annotation{in.take_dotted_name()});
    if (in.at("(") && in.is_adjacent()) annotation.arguments = in.skip();
  } while (is_list && in.at_word());
  if (is_list) in.accept("]");
}

// A modifier's word is also a name, as in `value: Int`, unless another word follows.
Declared take_modifiers(Scanner& in) {
  Declared declared;
  while (in.at("@") || in.at_word()) {
    if (in.at("@")) {
      take_annotation(in, declared.annotations);
      continue;
    }
    const auto* const known =
        std::ranges::find_if(kKotlinModifiers, [&](const auto& modifier) { return in.at(modifier.first); });
    if (known == kKotlinModifiers.end() && !in.at("context")) break;
    Scanner after = in.ahead();
    if (in.at("context") && after.at("(")) after.skip();
    if (!after.at_word() && !after.at("@")) break;
    in = after;
    if (known != kKotlinModifiers.end()) declared.marks |= known->second;
  }
  if (declared.annotation("PublishedApi") != nullptr) declared.marks &= ~kUnseen;
  return declared;
}

bool at_keyword(const Scanner& in) {
  return std::ranges::any_of(kKotlinKeywords, [&](std::string_view word) { return in.at(word); });
}

// The text of a type, or of a receiver with the name after it. `name` gets its last word.
std::string_view take_type(Scanner& in, Token* name = nullptr) {
  const std::size_t start = in.token().start;
  do {
    std::vector<Annotation> ignored;
    while (in.at("@")) take_annotation(in, ignored);
    in.accept("suspend");
    if (!in.at("(") && !in.at_word()) break;
    if (name != nullptr) *name = in.token();
    in.skip();
    in.skip_angles();
    in.accept("?");
  } while (in.accept(".") || in.accept("->") || in.accept("&"));
  return in.since(start);
}

class KotlinReader {
 public:
  explicit KotlinReader(std::string_view text) : in_(text, Scanner::Syntax::kKotlin) {}

  std::shared_ptr<const Outline> run() {
    std::vector<Declared> declarations;
    read_block(declarations, 0);
    for (Declared& declared : declarations) declared.space = package_;
    return std::make_shared<const Outline>(std::move(declarations), std::move(imports_),
                                           in_.at_end() && !in_.has_failed());
  }

 private:
  using Form = Declared::Form;

  void read_block(std::vector<Declared>& into, int depth) {
    if (depth > kMaxNesting) return in_.fail();
    while (!in_.at_end() && !in_.at("}")) {
      Declared declared = take_modifiers(in_);
      if (in_.at("fun") && in_.ahead().at("interface")) in_.take();
      if (in_.accept("package")) {
        package_ = in_.take_dotted_name();
      } else if (in_.accept("import")) {
        imports_.push_back(in_.take_dotted_name());
        if (in_.accept("*")) imports_.back() += '*';
      } else if (in_.at("class") || in_.at("interface") || in_.at("object") || in_.at("typealias")) {
        into.push_back(read_class(std::move(declared), depth));
      } else if (in_.at("fun") || in_.at("val") || in_.at("var") || in_.at("constructor")) {
        into.push_back(read_member(std::move(declared)));
      } else if ((in_.at("get") || in_.at("set")) && !into.empty()) {
        read_accessor(declared, into.back());
      } else if (!in_.at("}")) {
        in_.skip();
      }
    }
  }

  Declared read_class(Declared type, int depth) {
    type.line = in_.line();
    if (in_.take() == "interface") type.marks |= kInterface;
    const bool is_named = in_.at_word() && !(type.is(kCompanion) && in_.token().starts_line);
    type.name = is_named ? in_.take() : "Companion";
    type.arity = in_.skip_angles();
    if (in_.accept("=")) take_type(in_);
    read_primary_constructor(type);
    for (bool more = in_.accept(":"); more; more = in_.accept(",")) {
      type.bases.emplace_back(take_type(in_));
      if (in_.at("(")) in_.skip();
      if (in_.accept("by")) skip_until({",", "{"});
    }
    if (in_.accept("where")) skip_until({"{"});
    if (!in_.accept("{")) return type;
    if (type.is(kEnumClass)) read_entries(type);
    read_block(type.members, depth + 1);
    if (!in_.accept("}")) in_.fail();
    return type;
  }

  void read_primary_constructor(Declared& type) {
    Scanner ahead = in_;
    Declared constructor = take_modifiers(ahead);
    if (ahead.accept("constructor")) {
      in_ = ahead;
    } else {
      constructor = {};
    }
    if (!in_.at("(")) return;
    constructor.form = Form::kConstructor;
    constructor.line = in_.line();
    read_parameters(constructor, &type);
    type.members.push_back(std::move(constructor));
  }

  void read_entries(Declared& type) {
    do {
      Declared entry{.form = Form::kProperty};
      while (in_.at("@")) take_annotation(in_, entry.annotations);
      if (!in_.at_word()) return;
      entry.line = in_.line();
      entry.name = in_.take();
      while (in_.at("(") || in_.at("{")) in_.skip();
      type.members.push_back(std::move(entry));
    } while (in_.accept(","));
  }

  Declared read_member(Declared member) {
    member.line = in_.line();
    const std::string_view keyword = in_.take();
    member.form = keyword == "fun"    ? Form::kFunction
                  : keyword[0] == 'v' ? Form::kProperty
                                      : Form::kConstructor;
    if (member.form != Form::kConstructor) {
      const std::size_t angles = in_.token().start;
      member.arity = in_.skip_angles();
      if (in_.since(angles).find("reified ") != std::string_view::npos) member.marks |= kReified;
      const std::size_t start = in_.token().start;
      Token name;
      const std::string_view head = take_type(in_, &name);
      member.name = name.text;
      if (name.start > start)
        member.params.push_back({"", std::string(head.substr(0, name.start - start - 1))});
    }
    if (member.form != Form::kProperty) read_parameters(member, nullptr);
    read_rest(member);
    return member;
  }

  void read_accessor(const Declared& accessor, Declared& property) {
    const bool is_getter = in_.take() == "get";
    if (in_.at("(")) in_.skip();
    read_rest(property);
    if (is_getter) std::ranges::copy(accessor.annotations, std::back_inserter(property.annotations));
  }

  // The result, the constraints and the body. A constructor's call of another looks like a result.
  void read_rest(Declared& member) {
    if (in_.accept(":")) take_type(in_);
    if (member.form == Form::kConstructor && in_.at("(")) in_.skip();
    if (in_.accept("where")) skip_until({"{", "="});
    if (in_.at("{")) {
      member.marks |= kWithBody;
      in_.skip();
    } else if (in_.accept("=") || in_.accept("by")) {
      member.marks |= kWithBody;
      skip_until({});
    }
  }

  // `owner` is set where a parameter may also be a property.
  void read_parameters(Declared& callable, Declared* owner) {
    if (!in_.accept("(")) return;
    while (!in_.at_end() && !in_.accept(")")) {
      Declared property = take_modifiers(in_);
      const bool is_property = in_.accept("val") || in_.accept("var");
      property.form = Form::kProperty;
      property.line = in_.line();
      DeclaredParam& param = callable.params.emplace_back(DeclaredParam{std::string(in_.skip())});
      if (in_.accept(":")) param.type = take_type(in_);
      param.has_default = in_.at("=");
      while (!in_.at_end() && !in_.at(")") && !(in_.skip() == "," && at_parameter())) {
      }
      if (param.name.starts_with('`')) param.name = param.name.substr(1, param.name.size() - 2);
      property.name = param.name;
      if (is_property && owner != nullptr) owner->members.push_back(std::move(property));
    }
  }

  // A default value may have commas of its own, as in `mapOf<A, B>()`.
  bool at_parameter() const {
    if (!in_.at_word()) return in_.at("@") || in_.at(")");
    const Scanner after = in_.ahead();
    return after.at(":") || after.at_word() || after.at("@");
  }

  // Passes an expression without parsing it. It also ends where a line opens with a declaration.
  void skip_until(std::initializer_list<std::string_view> signs) {
    for (bool is_first = true; !in_.at_end() && !in_.at("}") && !in_.at(";"); is_first = false) {
      if (!is_first && std::ranges::any_of(signs, [&](std::string_view sign) { return in_.at(sign); }))
        return;
      if (!is_first && in_.token().starts_line) {
        Scanner ahead = in_;
        take_modifiers(ahead);
        if (at_keyword(ahead) && !(ahead.at("object") && ahead.ahead().at(":") && in_.at("object"))) return;
        in_ = ahead;
        if (in_.at("}")) return;
      }
      in_.skip();
    }
  }

  Scanner in_;
  std::string package_;
  std::vector<std::string> imports_;
};

}  // namespace

std::shared_ptr<const Outline> outline_kotlin(std::string_view bytes) {
  std::string storage;
  return KotlinReader(clean_text(bytes, storage)).run();
}

}  // namespace gitapi::formats::typed::source
