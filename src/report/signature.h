#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gitapi/model/review.h"

namespace gitapi::report {

// The finding's headline, with a long signature cut after its first parameters.
std::string short_headline(const Finding& finding);
// The same, with each symbol, parameter and value in it passed through `mark`.
std::string marked_headline(const Finding& finding, std::string (*mark)(std::string_view));
std::string short_signature(std::string_view signature);

struct SignaturePart {
  std::string_view text;
  bool changed = false;
};

struct SignatureChange {
  std::vector<SignaturePart> before;
  std::vector<SignaturePart> after;
};

// Both signatures, marked where they differ. Unless `whole`, a long pair keeps only the changed
// parameters and their neighbours, with "..." between.
SignatureChange compare_signatures(const Finding& finding, bool whole);

inline bool changes_signature(const Finding& finding) {
  return !finding.signature_before.empty() && !finding.signature_after.empty() &&
         finding.signature_before != finding.signature_after;
}

}  // namespace gitapi::report
