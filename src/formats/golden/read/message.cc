#include "formats/golden/read/message.h"

#include <algorithm>

#include "gitapi/model/text.h"

namespace gitapi::formats::golden {
namespace {

namespace pb = google::protobuf;
using Descriptor = pb::DescriptorProto;

void add(Namespace& golden, Member member, int line, std::string options = {}) {
  member.set_facts({.required = member.type.starts_with("required "), .options = std::move(options)});
  golden.members.push_back({std::make_shared<const Member>(std::move(member)), line});
}

// As a .proto file would declare it: "repeated tensorflow.Summary.Value", "int32 in oneof kind".
std::string declaration(const pb::FieldDescriptorProto& field, const Descriptor& message) {
  std::string text;
  if (field.label() == pb::FieldDescriptorProto::LABEL_REPEATED) text = "repeated ";
  if (field.label() == pb::FieldDescriptorProto::LABEL_REQUIRED) text = "required ";
  if (field.type_name().empty()) {
    text += lower_case(pb::FieldDescriptorProto::Type_Name(field.type()))
                .substr(std::string_view("TYPE_").size());
  } else {
    text += std::string_view(field.type_name()).substr(field.type_name().starts_with('.') ? 1 : 0);
  }
  const int oneof = field.has_oneof_index() && !field.proto3_optional() ? field.oneof_index() : -1;
  if (oneof >= 0 && oneof < message.oneof_decl_size())
    text += " in oneof " + message.oneof_decl(oneof).name();
  return text;
}

std::string options_of(const pb::FieldDescriptorProto& field) {
  std::vector<std::string> parts;
  if (field.proto3_optional()) parts.emplace_back("optional");
  if (field.has_default_value()) parts.push_back("default: " + field.default_value());
  if (field.has_options()) parts.push_back(one_line(field.options()));
  return join(parts, " ");
}

// Python puts an enum's values beside the enum, on the message.
void read_enum(const pb::EnumDescriptorProto& type, const Places& places, int line, Namespace& golden) {
  add(golden, {.name = type.name(), .kind = Member::Kind::kClass}, line);
  for (int i = 0; i < type.value_size(); ++i) {
    const pb::EnumValueDescriptorProto& value = type.value(i);
    add(golden,
        {.name = value.name(),
         .kind = Member::Kind::kEnumValue,
         .type = type.name(),
         .number = value.number()},
        places.line(pb::EnumDescriptorProto::kValueFieldNumber, i), one_line(value.options()));
  }
}

}  // namespace

Namespace read_message(const Descriptor& message, const Places& places) {
  pb::MessageOptions others = message.options();
  others.clear_deprecated();
  Namespace golden{.body = Namespace::Body::kMessage,
                   .deprecated = message.options().deprecated(),
                   .unknown = one_line(others)};
  for (int i = 0; i < message.field_size(); ++i) {
    const pb::FieldDescriptorProto& field = message.field(i);
    add(golden,
        {.name = field.name(),
         .kind = Member::Kind::kField,
         .type = declaration(field, message),
         .number = field.number()},
        places.line(Descriptor::kFieldFieldNumber, i), options_of(field));
  }
  for (int i = 0; i < message.nested_type_size(); ++i) {
    const Descriptor& type = message.nested_type(i);
    Namespace nested = read_message(type, places.inside(Descriptor::kNestedTypeFieldNumber, i, type));
    nested.line = places.line(Descriptor::kNestedTypeFieldNumber, i);
    const int line = nested.line;
    add(golden,
        {.name = type.name(),
         .kind = Member::Kind::kClass,
         .nested = std::make_shared<const Namespace>(std::move(nested))},
        line);
  }
  for (int i = 0; i < message.enum_type_size(); ++i) {
    constexpr int kField = Descriptor::kEnumTypeFieldNumber;
    read_enum(message.enum_type(i), places.inside(kField, i, message.enum_type(i)), places.line(kField, i),
              golden);
  }
  sort_members(golden);
  return golden;
}

bool is_class_style_message(const Namespace& golden) {
  const PlacedMember* descriptor =
      golden.body == Namespace::Body::kClass ? golden.find("DESCRIPTOR") : nullptr;
  // The methods that protoc writes start with a capital. A class with others is the library's own.
  const auto is_own_method = [](const PlacedMember& placed) {
    const Member& member = *placed.member;
    return member.kind == Member::Kind::kCallable && member.name[0] >= 'a' && member.name[0] <= 'z';
  };
  return descriptor != nullptr && descriptor->member->type.ends_with("Descriptor") &&
         std::ranges::none_of(golden.members, is_own_method);
}

void convert_class_style_message(Namespace& golden) {
  constexpr std::string_view kSuffix = "_FIELD_NUMBER";
  Namespace message{
      .path = golden.path, .body = Namespace::Body::kMessage, .line = golden.line, .class_style = true};
  if (!golden.lineage.empty()) message.lineage = {golden.lineage.front()};
  for (const auto& [member, line] : golden.members) {
    const std::string_view name = member->name;
    if (name.ends_with(kSuffix)) {
      add(message,
          {.name = lower_case(name.substr(0, name.size() - kSuffix.size())), .kind = Member::Kind::kField},
          line);
    } else if (member->kind == Member::Kind::kClass) {
      message.members.push_back({member, line});
    } else if (member->type == "int") {
      add(message, {.name = member->name, .kind = Member::Kind::kEnumValue}, line);
    }
  }
  sort_members(message);
  golden = std::move(message);
}

}  // namespace gitapi::formats::golden
