#include <fmt/format.h>

#include "cli/help.h"
#include "cli/manual/manual.h"
#include "gitapi/model/text.h"

namespace gitapi::cli::manual {
namespace {

// Hyphens and quotes must stay ASCII, so that an example can be copied.
std::string roff(std::string_view text) {
  return "\\&" + replaced(replaced(replaced(text, "\\", "\\e"), "-", "\\-"), "'", "\\(aq");
}

std::string item(std::string_view term, std::string_view meaning) {
  return fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(term), roff(meaning));
}

std::string options(const std::vector<cli::Flag>& flags) {
  std::string text;
  for (const cli::Flag& flag : flags) text += item(cli::usage_of(flag), cli::help_of(flag) + '.');
  return text;
}

std::string command_section(const CommandPage& command) {
  const cli::CommandInfo& info = *command.info;
  std::string text = fmt::format(".SS {}\n.nf\n", info.name);
  for (const std::string_view usage : info.usages) {
    text += fmt::format("\\fBgitapi {}\\fR [OPTIONS] {}\n", info.name, roff(usage));
  }
  text += fmt::format(".fi\n.PP\n{}\n{}.PP\nExamples:\n", roff(info.description), options(command.flags));
  for (const cli::Example& example : info.examples) {
    text += item(fmt::format("gitapi {}", example.line), fmt::format("{}.", example.meaning));
  }
  return text;
}

}  // namespace

std::string man_page(const Program& program) {
  std::string text = ".TH GITAPI 1 \"\" \"gitapi " GITAPI_VERSION R"(" "User Commands"
.nh
.ad l
.SH NAME
gitapi \- say what a commit did to a public API
.SH SYNOPSIS
\fBgitapi\fR [\fB\-C\fR \fIPATH\fR] \fICOMMAND\fR [\fIOPTIONS\fR]
.br
\fBgit api\fR \fICOMMAND\fR [\fIOPTIONS\fR]
.SH DESCRIPTION
gitapi reports what was added, renamed, changed and broken in a public API.
It reads the source of Python packages, and the API files that projects keep in git:
Python goldens, op definitions, Kotlin and Android dumps, and .NET's PublicAPI files.
It needs no configuration.
.PP
It writes only what it is asked to: with \fB\-\-output\fR, \fB\-\-prepend\fR and \fB\-\-fix\fR, and in
\fBrecord\fR, \fBinit\fR and \fBaccept\fR.
Only \fBreview\fR and \fB\-\-fetch\fR use the network, and only recording runs your code.
.PP
Revisions, ranges and paths mean what they mean to git.
Results go to standard output, and all else to standard error.
.SH OPTIONS
)";
  text += options(program.flags) + ".SH COMMANDS\n";
  for (const CommandPage& command : program.commands) text += command_section(command);
  return text + ".SH EXIT STATUS\n" + item("0", "Done, or the policy passed.") +
         item("1",
              "The policy failed (check, review), goldens are stale (record --check), a use breaks (impact), "
              "or there is a finding (diff --exit-code).") +
         item("2", "It could not judge, or could not write the result. The message says why.") +
         ".SH ENVIRONMENT\n" +
         item("GIT_PAGER, PAGER", "The pager, chosen as git does, with pager.api and core.pager.") +
         item("GITAPI_TOKEN", "The token with which review comments.") +
         item("NO_COLOR", "Turns colour off, unless --color=always is given.") +
         item("GIT_DIR, GIT_WORK_TREE", "The repository, as for git.") + ".SH FILES\n" +
         item(".gitapi.toml", "The optional policy, at the top of the repository.") +
         item("share/gitapi/review.schema.json", "The schema of --format json, under the install prefix.") +
         ".SH SEE ALSO\n\\fBgit\\-log\\fR(1), \\fBgitrevisions\\fR(7)\n";
}

}  // namespace gitapi::cli::manual
