#pragma once

#include <sys/types.h>

#include <string>

#include "config/configuration.hpp"

namespace parley::cedar {

/// Makes a process that root started act as the pool's user: that of CONDOR_IDS, or else `condor`. It does
/// nothing if there is no such user, or in another process. Call it once, before any thread or file is made.
/// Throws InputError.
void act_as_pool_user(const config::Configuration& configuration);

/// It may wait for a directory service. Throws Error if there is no such user.
[[nodiscard]] std::string user_name(uid_t user);

/// While it lives, this thread alone has root's access to files, if the process was started as root.
/// Never hold it across a co_await.
class RootAccess {
 public:
  RootAccess();
  RootAccess(const RootAccess&) = delete;
  RootAccess& operator=(const RootAccess&) = delete;
  ~RootAccess();

 private:
  unsigned former_user_;
};

}  // namespace parley::cedar
