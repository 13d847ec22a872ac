// Decides the order of the text report, and which findings are told together.
#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "gitapi/report/safe_text.h"
#include "report/members.h"
#include "report/text/page.h"

namespace gitapi::report {
namespace {

constexpr std::size_t kMembersNamed = 8;
constexpr std::size_t kSuccessorsNamed = 3;
// Whole names are long, and a group should stay a line or two.
constexpr std::size_t kRoomForMembers = 160;

std::string members_line(const TextPage& page, const Finding& leader, const Findings& members) {
  const std::vector<std::string> names = member_names(leader, members);
  std::size_t named = 1;
  for (std::size_t room = names.front().size(); named < std::min(names.size(), kMembersNamed); ++named) {
    room += names[named].size();
    if (room > kRoomForMembers) break;
  }
  return page.ink(fmt::format("with {}: ", members_count(leader, members)), Ink::kDim) +
         members_list(leader, members, named, safe_text);
}

class Outline {
 public:
  Outline(TextPage& page, const Groups& groups, Findings entries)
      : page_(page), groups_(groups), entries_(std::move(entries)) {}

  void write() {
    if (page_.options().view == View::kOneline) return write_lines();
    find_stories();
    Findings additions;
    for (const Finding* entry : entries_) {
      const Finding& finding = *entry;
      if (told_.contains(&finding)) continue;
      if (finding.severity < Severity::kCompatible) write_additions(page_, std::exchange(additions, {}));
      if (const auto story = stories_.find(story_of(finding)); story != stories_.end()) {
        write_story(story->second);
      } else if (finding.severity == Severity::kCompatible && is_new_name(finding) &&
                 groups_.members_of(finding).empty()) {
        additions.push_back(&finding);
      } else {
        write_one(finding, false);
      }
    }
    write_additions(page_, additions);
  }

 private:
  // Documentation is no part of a story: it stays at the end.
  static std::string_view story_of(const Finding& finding) {
    if (finding.severity == Severity::kDocs) return {};
    return finding.story.empty() && is_about_definition(finding) ? finding.symbol : finding.story.get();
  }

  void find_stories() {
    for (const Finding* finding : entries_) {
      if (!story_of(*finding).empty()) stories_[story_of(*finding)].push_back(finding);
    }
    std::erase_if(stories_, [](const auto& story) { return story.second.size() == 1; });
    // The definition's own change is the cause, so it comes first.
    for (auto& [symbol, story] : stories_) {
      std::stable_partition(story.begin(), story.end(), [](const Finding* finding) {
        return is_about_definition(*finding) && finding->rule->subject != Subject::kBinding;
      });
    }
  }

  void write_lines() {
    for (const Finding* finding : entries_) {
      const Findings members = untold(*finding, groups_.members_of(*finding));
      write_headline(
          page_, *finding, false,
          members.empty() ? "" : "  " + page_.ink("with " + members_count(*finding, members), Ink::kDim));
    }
  }

  void write_story(const Findings& story) {
    for (const Finding* finding : story) write_one(*finding, finding != story.front());
  }

  void write_one(const Finding& finding, bool follows) {
    write_headline(page_, finding, follows);
    write_details(page_, finding, previous_);
    told_.insert(&finding);
    previous_ = &finding;
    const Findings& members = groups_.members_of(finding);
    if (page_.verbose()) {
      for (const Finding* member : members) write_one(*member, true);
    } else if (const Findings rest = untold(finding, members); !rest.empty()) {
      page_.detail(members_line(page_, finding, rest));
      if (std::vector<std::string> successors = successors_of(members, safe_text); !successors.empty())
        page_.detail(page_.ink("try ", Ink::kDim) + list_of(std::move(successors), kSuccessorsNamed));
    }
  }

  TextPage& page_;
  const Groups& groups_;
  Findings entries_;
  std::unordered_map<std::string_view, Findings> stories_;
  std::unordered_set<const Finding*> told_;
  const Finding* previous_ = nullptr;
};

}  // namespace

void write_findings(TextPage& page, const Review& review) {
  const Groups groups(review);
  Findings own;
  Findings released;
  Findings unreleased;
  for (const Finding* entry : groups.leaders())
    (entry->accepted_by_change ? own : entry->unreleased ? unreleased : released).push_back(entry);
  bool set_apart = false;
  const auto write = [&](std::string_view heading, Findings entries) {
    if (entries.empty()) return;
    if (set_apart) page.blank_line();
    if (!heading.empty()) page.line(page.ink(std::string(heading), Ink::kBold), 2);
    Outline(page, groups, std::move(entries)).write();
    set_apart = page.options().view != View::kOneline;
  };
  const bool has_own = !own.empty();
  write("Accepted by this change itself:", std::move(own));
  write(has_own ? "Other findings:" : "", std::move(released));
  write("Unreleased breaks, which pass:", std::move(unreleased));
}

}  // namespace gitapi::report
