#include "cli/flags/comparison_flags.h"

#include "cli/io/messages.h"
#include "gitapi/model/text.h"
#include "gitapi/releases/background.h"

namespace gitapi::cli {

void ComparisonFlags::declare(Flags& flags) {
  filter.declare(flags);
  output.declare_views(flags);
  output.declare_patch(flags);
  output.declare(flags, review_formats());
  engine.declare(flags);
}

bool ComparisonFlags::print(Review& review, engine::Engine& reader, const std::vector<ObjectId>& trees,
                            const Arguments& arguments, const git::Repository* repository) {
  filter.apply(review);
  Output destination(output, arguments, repository);
  if (output.patch) destination.read_patches_from(reader.repository());
  filter.describe(destination.options);
  destination.options.title = join(arguments.words, " to ");
  const bool unmet =
      filter.say_unmet(reader, trees, review.has_api ? arguments.paths : std::vector<std::string>());
  destination.options.filtered |= unmet;
  Background background;
  if (output.format == "html") {
    const ObjectId before = review.base ? reader.repository().commit(*review.base).tree : trees.front();
    const ObjectId after = review.head ? reader.repository().commit(*review.head).tree : trees.back();
    background = releases::background_of(reader, review, before, after);
    destination.options.background = &background;
  }
  if (quiet) {
    say_diagnostics(review);
    if (!review.has_api) say_no_api_files(review.why_no_api);
  } else {
    print_review(destination, output, review);
  }
  return !unmet;
}

}  // namespace gitapi::cli
