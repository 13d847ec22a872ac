#pragma once

#include <string>
#include <vector>

#include "gitapi/releases/notes.h"
#include "report/wording.h"

// One entry of the release notes, in Markdown.
namespace gitapi::report {

std::vector<std::string> as_code(std::vector<std::string> names);

// What happened and where, without a full stop. Several findings are edits to one signature, or names
// that one class or module lost. Only with `in_full` does a harmless change name the classes that inherit it.
std::string sentence_of(const ReleaseNotes& notes, const Findings& alike, bool in_full);

// What a user has to do about it, in whole sentences. A break always has some.
std::string migration_of(const ReleaseNotes& notes, const Findings& alike);

}  // namespace gitapi::report
