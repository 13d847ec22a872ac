#include "formats/golden/read/parse.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/golden/read/argspec.h"
#include "formats/golden/read/message.h"
#include "formats/golden/read/mtype.h"
#include "formats/golden/read/recorded.h"
#include "formats/shared/source_text.h"
#include "formats/shared/text_proto.h"
#include "formats/shared/text_proto_files.h"
#include "gitapi/formats/golden/recording.h"
#include "gitapi/model/limits.h"
#include "golden.pb.h"

namespace gitapi::formats::golden {
namespace {

constexpr std::size_t kMemberDepth = 2;

// Today's TensorFlow generator states this as `method_kind`. A value that is not known says nothing.
Binding binding_named(std::string_view kind) {
  if (kind == "INSTANCE") return Binding::kInstance;
  return kind == "CLASS" ? Binding::kClass : kind == "STATIC" ? Binding::kStatic : Binding::kUnknown;
}

Facts read_entry(const schema::Value& value, const Namespace& golden, Member& member) {
  read_mtype(value.mtype(), member);
  Facts facts = read_additions(value, golden, member);
  facts.abstract |= is_abstract_property(member);
  return facts;
}

Facts read_entry(const schema::Callable& callable, const Namespace& golden, Member& member) {
  member.kind = Member::Kind::kCallable;
  std::optional<Argspec> argspec = parse_argspec(callable.argspec());
  if (argspec) member.signature = Boxed(std::move(argspec->signature));
  Facts facts = read_additions(callable, golden, member);
  if (argspec) facts.unknown_of_call = std::move(argspec->unknown_keys);
  if (!argspec) facts.unread_signature = callable.argspec();
  return facts;
}

template <typename Entry>
Boxed<Variants> read_variants(const Entry& entry, const Namespace& golden) {
  if (entry.variant().empty() && entry.variant_class().empty() && entry.variant_value().empty()) return {};
  Variants variants{.classes = {entry.variant_class().begin(), entry.variant_class().end()},
                    .values = {entry.variant_value().begin(), entry.variant_value().end()}};
  for (const schema::Callable& each : entry.variant()) {
    Member function{.name = entry.name()};
    function.set_facts(read_entry(each, golden, function));
    variants.functions.push_back(std::make_shared<const Member>(std::move(function)));
  }
  return Boxed(std::move(variants));
}

template <typename Entries>
void read_members(const Entries& entries, int field, const TextProto& proto, const Places& places,
                  Namespace& golden) {
  for (int i = 0; i < entries.size(); ++i) {
    Member member{.name = entries[i].name()};
    Facts facts = read_entry(entries[i], golden, member);
    facts.variants = read_variants(entries[i], golden);
    if (const Position position = places.position(field, i); position != kNowhere) {
      facts.unknown = proto.unknown_in(position);
      if (facts.binding == Binding::kUnknown) facts.binding = binding_named(proto.open_enum_in(position));
    }
    member.set_facts(std::move(facts));
    golden.members.push_back({std::make_shared<const Member>(std::move(member)), places.line(field, i)});
  }
}

void read_namespace(const schema::Namespace& body, const TextProto& proto, const Places& places,
                    Namespace& golden) {
  for (const std::string& spelling : body.is_instance()) {
    std::string name = type_name(spelling);
    // A named tuple lists itself twice, under one name.
    if (golden.lineage.empty() || golden.lineage.back() != name) golden.lineage.push_back(std::move(name));
  }
  read_members(body.member(), schema::Namespace::kMemberFieldNumber, proto, places, golden);
  read_members(body.member_method(), schema::Namespace::kMemberMethodFieldNumber, proto, places, golden);
}

void check_member(const PlacedMember& placed, GoldenFile& file) {
  const Member& member = *placed.member;
  if (member.name.empty()) {
    file.error = Problem{placed.line, "a member has no name"};
  } else if (member.signature && member.signature->params.size() > kMaxParameters) {
    file.error = Problem{
        placed.line, fmt::format("{} has more parameters than the limit of {}", member.name, kMaxParameters)};
  } else if (!member.facts().unread_signature.empty() && !file.warning) {
    file.warning =
        Problem{placed.line,
                fmt::format("the argspec of {} is not valid Python; it is compared as text", member.name)};
  } else if (!member.facts().unknown_of_call.empty() && !file.warning) {
    file.warning = Problem{placed.line, fmt::format("the argspec of {} has an unknown key", member.name)};
  }
}

// A merge can list a member twice. That is harmless unless the two disagree.
void drop_repeats(GoldenFile& file) {
  std::vector<PlacedMember>& members = file.golden.members;
  const auto repeats =
      std::unique(members.begin(), members.end(), [&](const PlacedMember& a, const PlacedMember& b) {
        if (a.member->name != b.member->name) return false;
        if (*a.member != *b.member) {
          file.error = Problem{std::max(a.line, b.line),
                               fmt::format("{} is listed twice, differently", a.member->name)};
        }
        return true;
      });
  members.erase(repeats, members.end());
}

// Sorts and checks the members, and recognises a class-style message.
void finish_golden(GoldenFile& file) {
  sort_members(file.golden);
  for (const PlacedMember& placed : file.golden.members) check_member(placed, file);
  drop_repeats(file);
  set_unlisted_apart(file.golden);
  if (file.version == 0 && is_class_style_message(file.golden)) convert_class_style_message(file.golden);
}

}  // namespace

GoldenFile parse_golden(std::string_view text) {
  using File = schema::GoldenFile;
  File message;
  const TextProto proto(text, message, kMemberDepth, "method_kind");
  GoldenFile file;
  file.error = proto.error();
  file.warning = proto.warning();
  if (file.error) return file;
  if (message.path().empty() || message.body_case() == File::BODY_NOT_SET) {
    file.error = Problem{1, "a golden needs a path and a tf_module, tf_class or tf_proto block"};
    return file;
  }
  if (message.recorded() > kNewestRecording) {
    file.error = Problem{proto.places().line(File::kRecordedFieldNumber),
                         "it was recorded by a newer gitapi; upgrade this one"};
    return file;
  }

  Namespace& golden = file.golden;
  const Places top = proto.places();
  if (message.has_tf_proto()) {
    const Places body = top.inside(File::kTfProtoFieldNumber, -1, message.tf_proto());
    constexpr int kField = schema::ProtoMessage::kDescriptorFieldNumber;
    golden = read_message(message.tf_proto().descriptor(),
                          body.inside(kField, -1, message.tf_proto().descriptor()));
    if (body.position(kField) != kNowhere) golden.unknown += proto.unknown_in(body.position(kField));
  } else {
    const schema::Namespace& body = message.has_tf_class() ? message.tf_class() : message.tf_module();
    golden.body = message.has_tf_class() ? Namespace::Body::kClass : Namespace::Body::kModule;
    golden.path = message.path();
    file.version = message.recorded();
    golden.known = known_in_version(body.no_source() ? std::min(file.version, 1U) : file.version);
    golden.unlisted = body.unlisted();
    golden.more = read_traits(body);
    read_namespace(body, proto, top.inside(message.body_case(), -1, body), golden);
  }
  golden.path = message.path();
  golden.line = top.line(File::kPathFieldNumber);
  golden.unknown += proto.unknown_in(kNowhere);
  return file;
}

SharedFile read_golden(std::string_view bytes, BlockCache* cache) {
  std::string storage;
  const std::string_view text = clean_text(bytes, storage);
  if (content_of(text) != TextProtoContent::kGolden) return nullptr;
  std::optional<GoldenFile> from_parts;
  if (cache != nullptr) from_parts = parse_golden_by_blocks(text, *cache);

  GoldenFile file = from_parts ? std::move(*from_parts) : parse_golden(text);
  if (!file.error) finish_golden(file);
  if (file.error) return unparsed_file(kGoldenType, explain_failure(text, *file.error), text);
  return std::make_shared<const GoldenFile>(std::move(file));
}

}  // namespace gitapi::formats::golden
