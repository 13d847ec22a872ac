#include "cli/commands/command.h"

namespace gitapi::cli {

const std::vector<CommandInfo>& commands() {
  static const std::vector<CommandInfo> kCommands = {
      init_command(),     //
      record_command(),   //
      log_command(),      //
      show_command(),     //
      diff_command(),     //
      check_command(),    //
      review_command(),   //
      accept_command(),   //
      notes_command(),    //
      history_command(),  //
      ls_command(),       //
      impact_command(),   //
      explain_command(),  //
  };
  return kCommands;
}

}  // namespace gitapi::cli
