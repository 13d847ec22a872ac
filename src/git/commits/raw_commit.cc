#include "git/commits/raw_commit.h"

#include <algorithm>
#include <charconv>
#include <string>

#include "gitapi/model/recode.h"

namespace gitapi::git {
namespace {

constexpr auto kNone = std::string_view::npos;
constexpr std::string_view kBlanks = " \t\r";

std::string_view take_line(std::string_view& rest) {
  const std::string_view line = rest.substr(0, rest.find('\n'));
  rest.remove_prefix(std::min(line.size() + 1, rest.size()));
  return line;
}

std::string_view trim_end(std::string_view text) {
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

// The value of a header, which end at the first empty line.
std::string_view header(std::string_view rest, std::string_view key) {
  for (std::string_view line = take_line(rest); !line.empty(); line = take_line(rest)) {
    if (line.starts_with(key)) return line.substr(key.size());
  }
  return {};
}

template <typename Number>
Number take_number(std::string_view& rest) {
  rest.remove_prefix(std::min(rest.find_first_not_of(" +"), rest.size()));
  Number number = 0;
  rest.remove_prefix(std::from_chars(rest.data(), rest.data() + rest.size(), number).ptr - rest.data());
  return number;
}

// A signature is "Name <address> seconds +hhmm".
std::string_view date_of(std::string_view signature) {
  const std::size_t end = signature.rfind('>');
  return end == kNone ? std::string_view() : signature.substr(end + 1);
}

Person parse_person(std::string_view signature) {
  const std::size_t open = signature.find('<');
  Person person{.name = std::string(trim_end(signature.substr(0, open)))};
  if (open != kNone) person.email = signature.substr(open + 1, signature.find('>', open) - open - 1);
  std::string_view date = date_of(signature);
  person.time = take_number<std::int64_t>(date);
  const int zone = take_number<std::int16_t>(date);
  person.offset_minutes = zone / 100 * 60 + zone % 100;
  return person;
}

// The first paragraph, on one line.
std::string subject_of(std::string_view message) {
  std::string subject;
  while (!message.empty()) {
    const std::string_view line = trim_end(take_line(message));
    if (line.empty() && !subject.empty()) break;
    if (!subject.empty()) subject += ' ';
    subject += line;
  }
  return subject;
}

// As in git, text that is not in the encoding it declares stays as it is.
void convert_to_utf8(std::string& text, const std::string& encoding) {
  Recoded converted = recode(text, encoding, "UTF-8");
  if (converted.is_whole) text = std::move(converted.text);
}

}  // namespace

std::optional<Commit> parse_commit(std::string_view bytes) {
  constexpr std::string_view kTree = "tree ";
  constexpr std::string_view kParent = "parent ";
  if (!bytes.starts_with(kTree)) return std::nullopt;
  const auto tree = ObjectId::from_hex(take_line(bytes).substr(kTree.size()));
  if (!tree) return std::nullopt;
  Commit commit{.tree = *tree};
  while (bytes.starts_with(kParent)) {
    const auto parent = ObjectId::from_hex(take_line(bytes).substr(kParent.size()));
    if (!parent) return std::nullopt;
    commit.parents.push_back(*parent);
  }
  std::string_view date = date_of(header(bytes, "committer "));
  commit.time = take_number<std::int64_t>(date);
  return commit;
}

std::optional<CommitInfo> parse_commit_info(std::string_view bytes) {
  std::optional<Commit> commit = parse_commit(bytes);
  if (!commit) return std::nullopt;
  CommitInfo info{.parents = std::move(commit->parents),
                  .author = parse_person(header(bytes, "author ")),
                  .commit_time = commit->time};
  if (const std::size_t gap = bytes.find("\n\n"); gap != kNone) info.message = bytes.substr(gap + 2);
  if (const std::string encoding(header(bytes, "encoding ")); !encoding.empty()) {
    for (std::string* text : {&info.message, &info.author.name, &info.author.email}) {
      convert_to_utf8(*text, encoding);
    }
  }
  info.subject = subject_of(info.message);
  if (const auto request = pull_request_of(info.subject, info.message)) {
    info.pull_request = request->number;
    info.marked_as_request = request->is_marked;
  }
  return info;
}

}  // namespace gitapi::git
