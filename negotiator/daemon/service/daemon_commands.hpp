#pragma once

#include "negotiator/daemon/service/commands.hpp"

namespace parley::daemon {

/// Gives the server the commands that all of HTCondor's daemons have. `backend` must outlive it.
void serve_daemon_commands(cedar::Server& server, CommandBackend& backend);

}  // namespace parley::daemon
