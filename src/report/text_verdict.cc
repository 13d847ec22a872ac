#include "report/text_page.h"

namespace gitapi::report {

void write_verdict(TextPage& page, const Review& review) {
  if (!review.verdict) return;
  page.line(review.verdict->outcome == Outcome::kPassed ? page.ink("Passed.", Ink::kBoldGreen)
                                                        : page.ink("Failed.", Ink::kBoldRed));
}

}  // namespace gitapi::report
