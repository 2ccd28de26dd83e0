#include "negotiator/cedar/wire/version.hpp"

namespace parley::cedar {

std::string_view condor_version() {
  return "$CondorVersion: 23.9.6 2024-08-08 BuildID: Parley-" PARLEY_VERSION " $";
}

std::string_view condor_platform() {
  return "$CondorPlatform: " PARLEY_PROCESSOR "-Linux $";
}

}  // namespace parley::cedar
