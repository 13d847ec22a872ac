// A case in Python's source gives the same findings once both sides are written as goldens.
#include <gmock/gmock.h>

#include <algorithm>

#include "../case_files.h"
#include "gitapi/formats/golden/file_name.h"
#include "gitapi/formats/golden/recording.h"
#include "gitapi/python/api/python_api.h"

namespace gitapi::test {
namespace {

void add_golden(python::PythonApi& api, const python::Held& space, Files& goldens) {
  if (!space) return;
  const std::string path = "shop/" + formats::golden::golden_file_name(space->path);
  if (!goldens.emplace(path, formats::golden::write_recording(*space)).second) return;
  for (const python::PlacedMember& placed : space->members) {
    python::for_each_given_class(*placed.member, [&](std::string_view type) {
      if (api.public_classes(type).empty()) add_golden(api, api.find_class(type), goldens);
    });
  }
  for (const python::PlacedMember& placed : space->unlisted_members) {
    if (placed.member->kind == python::Member::Kind::kClass)
      add_golden(api, api.find_class(placed.member->facts().origin), goldens);
  }
}

Files as_goldens(const Files& source) {
  git::Repository repository = git::Repository::in_memory();

  engine::Engine engine(repository, {});
  Files goldens;
  for (const engine::SurfaceModel& surface : engine.models(git::snapshot_texts(repository, source))) {
    auto& api = const_cast<python::PythonApi&>(dynamic_cast<const python::PythonApi&>(*surface.model));
    for (const python::Held& module : api.modules()) add_golden(api, module, goldens);
    for (const python::Held& type : api.classes()) add_golden(api, type, goldens);
  }
  return goldens;
}

// Only source has bodies to give evidence.
std::vector<Case> cases_for_both() {
  std::vector<Case> cases = all_cases();
  std::erase_if(cases, [](const Case& one) {
    return !one.name.starts_with("compare_") || one.name.starts_with("compare_bodies");
  });
  return cases;
}

std::vector<std::string> fingerprints_of(const Review& review) {
  std::vector<std::string> fingerprints;
  for (const Finding& finding : review.findings) fingerprints.push_back(finding.fingerprint);
  return fingerprints;
}

class BothReaders : public testing::TestWithParam<Case> {};

TEST_P(BothReaders, Agree) {
  const Case& one = GetParam();
  const Files before = as_goldens(one.before);
  ASSERT_FALSE(before.empty());
  const Review recorded = compare(before, as_goldens(one.after));
  EXPECT_EQ(lines_of(recorded), one.expected);
  EXPECT_EQ(fingerprints_of(recorded), fingerprints_of(compare(one.before, one.after)));
  for (const auto& [path, text] : before)
    EXPECT_EQ(formats::golden::write_recording(formats::golden::read_recording(text).value()), text);
}

INSTANTIATE_TEST_SUITE_P(Python, BothReaders, testing::ValuesIn(cases_for_both()),
                         [](const auto& item) { return item.param.name; });

}  // namespace
}  // namespace gitapi::test
