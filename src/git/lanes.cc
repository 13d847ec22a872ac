#include "gitapi/git/lanes.h"

#include <utility>

#include "git/handles.h"
#include "git/loose_guard.h"

namespace gitapi::git {
namespace {

thread_local Lane current_lane = Lane::kUsual;

// libgit2 shares an open pack, and its locks, between handles that spell its path alike.
std::filesystem::path spelled_for(std::size_t lane, std::filesystem::path folder) {
  for (; lane > 0; --lane) folder /= ".";
  return folder;
}

}  // namespace

InLane::InLane(Lane lane) : previous_(std::exchange(current_lane, lane)) {}
InLane::~InLane() { current_lane = previous_; }

git_odb* lane_of(const Repository::Handles& handles) {
  const auto number = static_cast<std::size_t>(current_lane);
  if (number == 0) return handles.objects.get();
  Repository::Handles::LaneHandle& lane = handles.lanes[number - 1];
  std::call_once(lane.opened, [&] {
    git_odb* objects = nullptr;
    check(git_odb_open(&objects, spelled_for(number, handles.object_folders[0]).c_str()),
          "open the repository's objects");
    lane.objects.reset(objects);
    for (std::size_t i = 1; i < handles.object_folders.size(); ++i) {
      check(git_odb_add_disk_alternate(objects, handles.object_folders[i].c_str()), "open an alternate");
    }
    guard_loose_objects(objects, handles.object_folders);
  });
  return lane.objects.get();
}

}  // namespace gitapi::git
