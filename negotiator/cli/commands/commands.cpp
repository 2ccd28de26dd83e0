#include "negotiator/cli/commands/commands.hpp"

namespace parley::cli {

std::vector<Command> commands() {
  return {ads_command(),      backup_command(), check_command(),    config_command(),  cycle_command(),
          db_command(),       eval_command(),   groups_command(),   history_command(), simulate_command(),
          snapshot_command(), usage_command(),  userprio_command(), whatif_command(),  why_command()};
}

}  // namespace parley::cli
