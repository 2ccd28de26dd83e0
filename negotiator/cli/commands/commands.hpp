#pragma once

#include <vector>

#include "negotiator/cli/command.hpp"

namespace parley::cli {

/// Every command, in the order of `parley --help`.
[[nodiscard]] std::vector<Command> commands();

[[nodiscard]] Command ads_command();
[[nodiscard]] Command backup_command();
[[nodiscard]] Command check_command();
[[nodiscard]] Command config_command();
[[nodiscard]] Command cycle_command();
[[nodiscard]] Command db_command();
[[nodiscard]] Command eval_command();
[[nodiscard]] Command groups_command();
[[nodiscard]] Command history_command();
[[nodiscard]] Command simulate_command();
[[nodiscard]] Command snapshot_command();
[[nodiscard]] Command usage_command();
[[nodiscard]] Command userprio_command();
[[nodiscard]] Command whatif_command();
[[nodiscard]] Command why_command();

}  // namespace parley::cli
