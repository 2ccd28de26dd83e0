#pragma once

#include "config/configuration.hpp"

namespace parley::cedar {

/// A process of root's acts from now on as the pool's user: CONDOR_IDS, else `condor`, else still root.
/// Any other process stays as it is. Call it once, before any thread starts or file is made.
/// Throws InputError.
void act_as_pool_user(const config::Configuration& configuration);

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
