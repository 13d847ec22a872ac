#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>

#include "formats/golden/type_text.h"
#include "gitapi/formats/golden/recording.h"
#include "gitapi/model/text.h"
#include "gitapi/python/api/literals.h"
#include "gitapi/python/api/type_names.h"

namespace gitapi::formats::golden {
namespace {

// The fields of one block. What is false or empty is left out.
class Fields {
 public:
  void text(std::string_view key, std::string_view value) {
    if (value.empty()) return;
    std::string& line = lines_.emplace_back(key).append(": \"");
    for (const char c : value) {
      const auto byte = static_cast<unsigned char>(c);
      if (byte < ' ' || byte == 127) {
        line += fmt::format("\\{:03o}", byte);
        continue;
      }
      if (c == '"' || c == '\\') line += '\\';
      line += c;
    }
    line += '"';
  }
  void word(std::string_view key, std::string_view value) {
    if (!value.empty()) lines_.push_back(fmt::format("{}: {}", key, value));
  }
  void flag(std::string_view key, bool value) { word(key, value ? "true" : ""); }
  // `words` are in the order of the enum.
  template <typename Enum>
  void choice(std::string_view key, Enum value, std::initializer_list<std::string_view> words) {
    word(key, words.begin()[static_cast<int>(value)]);
  }
  void type(std::string_view key, const SharedType& value) {
    if (value != nullptr) text(key, write_type(*value));
  }
  void one_line(std::string_view key, const Fields& inside) {
    lines_.push_back(fmt::format("{} {{ {} }}", key, join(inside.lines_, " ")));
  }
  void block(std::string_view key, const Fields& inside) {
    lines_.push_back(fmt::format("{} {{", key));
    for (const std::string& line : inside.lines_) lines_.push_back("  " + line);
    lines_.emplace_back("}");
  }
  std::string all() const { return join(lines_, "\n") + "\n"; }

 private:
  std::vector<std::string> lines_;
};

void write_signature(const Signature& signature, Fields& fields) {
  std::vector<std::string> names;
  std::vector<std::string> defaults;
  std::vector<std::string> keywords;
  for (const Parameter& param : signature.params) {
    if (param.passing == Parameter::Passing::kByKeyword) {
      keywords.push_back(param.default_value ? param.name + "=" + *param.default_value : param.name);
      continue;
    }
    names.push_back(as_string(param.name));
    if (param.default_value) defaults.push_back(as_string(*param.default_value));
  }
  const auto or_none = [](const std::string& name) { return name.empty() ? "None" : name; };
  fields.text("argspec", fmt::format("args=[{}], varargs={}, keywords={}, defaults={}", join(names, ", "),
                                     or_none(signature.varargs), or_none(signature.kwargs),
                                     defaults.empty() ? "None" : "[" + join(defaults, ", ") + "]"));
  const auto count =
      std::ranges::count(signature.params, Parameter::Passing::kByPosition, &Parameter::passing);
  if (count > 0) fields.word("positional_only", std::to_string(count));
  for (const std::string& keyword : keywords) fields.text("keyword_only", keyword);
}

void write_type_parameters(const std::vector<TypeParameter>& parameters, Fields& fields) {
  for (const TypeParameter& parameter : parameters) {
    Fields inside;
    inside.text("name", parameter.name);
    inside.choice("variance", parameter.variance, {"", "COVARIANT", "CONTRAVARIANT", "INFERRED"});
    inside.flag("has_default", parameter.has_default);
    inside.flag("variadic", parameter.is_variadic);
    inside.type("bound", parameter.bound);
    fields.one_line("type_parameter", inside);
  }
}

void write_annotations(const Annotations& annotations, Fields& fields) {
  for (const auto& [name, type] : annotations.params) {
    if (type != nullptr) fields.text("annotation", name + ": " + write_type(*type));
  }
  fields.type("returns", annotations.result);
  write_type_parameters(annotations.type_parameters, fields);
}

std::string class_spelling(std::string_view name) {
  return is_enum(name) ? fmt::format("<enum '{}'>", short_type_name(name))
                       : fmt::format("<class '{}'>", name);
}

std::string mtype_of(const Member& member) {
  if (member.kind != Member::Kind::kAttribute)
    return class_spelling(member.kind == Member::Kind::kModule ? "module" : "type");
  if (member.form == Member::Form::kTypeAlias) return "type alias";
  if (member.form == Member::Form::kProperty) return class_spelling("property");
  if (member.form == Member::Form::kClassProperty) return class_spelling("classproperty");
  const std::string_view type = type_text(member);
  return type.empty() || is_instance_state(member) ? std::string(type) : class_spelling(type);
}

void write_callable(const Member& member, Fields& fields) {
  const Facts& facts = member.facts();
  if (member.signature) write_signature(*member.signature, fields);
  write_annotations(member.typing().call, fields);
  for (const Overload& overload : member.typing().overloads) {
    Fields inside;
    write_signature(overload.signature, inside);
    write_annotations(overload.annotations, inside);
    fields.block("overload", inside);
  }
  fields.choice("binding", facts.binding, {"", "", "CLASS", "STATIC"});
  fields.choice("async", facts.async, {"", "COROUTINE", "GENERATOR"});
  fields.choice("gives", facts.result, {"", "ITERATOR", "CONTEXT_MANAGER", "ASYNC_CONTEXT_MANAGER"});
  fields.type("instance_of", member.typing().value);
  fields.flag("decorated", facts.decorated);
  fields.flag("forwarded", facts.forwarded);
  for (const std::string& keyword : facts.old_keywords) fields.text("old_keyword", keyword);
}

void write_value(const Member& member, Fields& fields) {
  const Facts& facts = member.facts();
  fields.text("mtype", mtype_of(member));
  if (member.signature) write_signature(*member.signature, fields);
  fields.type("annotation", member.typing().value);
  fields.type("sets", member.typing().set);
  fields.flag("required", facts.required);
  fields.flag("read_only", facts.read_only);
  fields.flag("set_by_init", facts.set_by_init);
  fields.text("value", facts.value);
  fields.choice("imported", facts.import, {"", "SIDE_EFFECT", "EXPLICIT"});
}

Fields fields_of(const Member& member, const Namespace& owner) {
  const Facts& facts = member.facts();
  const bool is_callable = member.kind == Member::Kind::kCallable;
  Fields fields;
  fields.text("name", member.name);
  is_callable ? write_callable(member, fields) : write_value(member, fields);
  fields.type("inferred", member.typing().inferred);
  fields.flag("abstract", facts.abstract);
  fields.flag("final", facts.final);
  fields.flag("overrides", facts.overrides);
  fields.flag("unsettled", facts.unsettled);
  fields.flag("doubtful", facts.doubtful);
  fields.flag("conditional", facts.conditional);
  fields.text("deprecated", facts.deprecated);
  if (facts.origin != owner.path + "." + member.name) fields.text("origin", facts.origin);
  if (!is_callable) fields.text("see", facts.see);
  fields.flag("no_source", owner.known.types && !facts.known.types);
  fields.flag("foreign", facts.foreign);
  fields.flag("unlisted", facts.unlisted);
  for (const SharedMember& variant : member.variants().functions)
    fields.one_line("variant", fields_of(*variant, owner));
  for (const std::string& type : member.variants().classes) fields.text("variant_class", type);
  for (const std::string& value : member.variants().values) fields.text("variant_value", value);
  return fields;
}

void write_member(const Member& member, const Namespace& owner, Fields& body) {
  const Fields fields = fields_of(member, owner);
  const std::string_view key = member.kind == Member::Kind::kCallable ? "member_method" : "member";
  // What is not API takes one line, so that it distracts little from a diff.
  member.facts().unlisted ? body.one_line(key, fields) : body.block(key, fields);
}

void write_traits(const Traits& traits, Fields& body) {
  body.choice("sort", traits.sort, {"", "PROTOCOL", "TYPED_DICT", "NAMED_TUPLE"});
  body.flag("final", traits.final);
  body.flag("slots", traits.slots);
  body.flag("typed", traits.typed);
  body.flag("open", traits.open);
  body.flag("open_state", traits.open_state);
  body.flag("unknown_base", traits.unknown_base);
  body.flag("generic_in_stub", traits.generic_in_stub);
  write_type_parameters(traits.type_parameters, body);
  for (const SharedType& base : traits.generic_bases) body.type("generic_base", base);
  for (const std::string& name : traits.indirect_bases) body.text("indirect_base", name);
  for (const std::string& name : traits.fields) body.text("field", name);
  for (const std::string& glob : traits.patterns) body.text("pattern", glob);
  for (const std::string& name : traits.missing) body.text("missing", name);
}

}  // namespace

std::string write_recording(const Namespace& space) {
  Fields body;
  body.flag("unlisted", space.unlisted);
  body.flag("no_source", !space.known.types);
  for (const std::string& name : space.lineage) body.text("is_instance", class_spelling(name));
  write_traits(space.traits(), body);

  std::vector<const Member*> members;
  for (const auto* list : {&space.members, &space.unlisted_members}) {
    for (const PlacedMember& placed : *list) members.push_back(placed.member.get());
  }
  std::ranges::sort(members, {}, [](const Member* member) {
    return std::pair(member->kind == Member::Kind::kCallable, std::string_view(member->name));
  });
  for (const Member* member : members) write_member(*member, space, body);

  Fields file;
  file.text("path", space.path);
  file.word("recorded", std::to_string(kNewestRecording));
  file.block(space.body == Namespace::Body::kModule ? "tf_module" : "tf_class", body);
  return "# Written by `gitapi record`. Do not edit.\n" + file.all();
}

}  // namespace gitapi::formats::golden
