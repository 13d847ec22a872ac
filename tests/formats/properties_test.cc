// What every format in the table must do, tried on the files of all cases. Each case is also run without
// threads, and the gate's property test shows for each format that any one edit is reported.
#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "case_files.h"
#include "gitapi/model/text.h"

namespace gitapi::test {
namespace {

Files saved_on_windows(Files files) {
  for (auto& [path, text] : files)
    text = "\xEF\xBB\xBF" + replaced(replaced(text, "\r\n", "\n"), "\n", "\r\n");
  return files;
}

// To a folder where Python's packages are looked for too.
Files moved(const Files& files) {
  Files elsewhere;
  for (const auto& [path, text] : files) elsewhere["src/" + path] = text;
  return elsewhere;
}

std::set<std::string_view> folders_of(const Files& files) {
  std::set<std::string_view> folders;
  for (const auto& [path, text] : files) folders.insert(parent_of(path, '/'));
  return folders;
}

std::vector<std::string> finding_lines(Review review) {
  review.diagnostics.clear();
  return lines_of(review);
}

// The whole symbols that came, or that went. A rename is both.
std::set<std::string> symbols_that(Event event, const Review& review) {
  std::set<std::string> symbols;
  for (const Finding& finding : review.findings) {
    if (finding.rule->subject > Subject::kSymbol || !finding.param.empty()) continue;
    for (const Occurrence& place : finding.occurrences) {
      if (finding.rule->event == event) symbols.insert(place.symbol);
      if (finding.rule->event == Event::kRenamed)
        symbols.insert(event == Event::kAdded ? place.symbol : place.from);
    }
  }
  return symbols;
}

TEST(EveryFormat, ASideAgainstItselfIsSilentHoweverItIsSavedAndWhereverItLies) {
  for (const Case& one : all_cases()) {
    EXPECT_THAT(finding_lines(compare(one.after, saved_on_windows(one.after))), testing::IsEmpty())
        << one.name;
    EXPECT_THAT(finding_lines(compare(one.before, moved(one.before))), testing::IsEmpty()) << one.name;
  }
}

TEST(EveryFormat, HowASideIsSavedChangesNoFinding) {
  for (const Case& one : all_cases())
    EXPECT_EQ(lines_of(compare(saved_on_windows(one.before), saved_on_windows(one.after))), one.expected)
        << one.name;
}

// More can come back than went, since a member that a base still supplies is no removal.
TEST(EveryFormat, WhatIsRemovedIsAddedWhenTheSidesAreSwapped) {
  for (const Case& one : all_cases()) {
    // A surface that is new is judged otherwise than one that goes.
    if (folders_of(one.before) != folders_of(one.after)) continue;
    EXPECT_THAT(symbols_that(Event::kRemoved, compare(one.before, one.after)),
                testing::IsSubsetOf(symbols_that(Event::kAdded, compare(one.after, one.before))))
        << one.name;
  }
}

}  // namespace
}  // namespace gitapi::test
