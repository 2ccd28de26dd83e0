#pragma once

#include "classad/ascii.hpp"
#include "classad/name.hpp"

namespace parley::classad {

/// Whether the attribute holds a password. Such a value is never logged, stored or shown.
[[nodiscard]] constexpr bool is_private(const Name& name) {
  switch (name.id()) {
    case Name{"Capability"}.id():
    case Name{"ChildClaimIds"}.id():
    case Name{"ClaimId"}.id():
    case Name{"ClaimIdList"}.id():
    case Name{"ClaimIds"}.id():
    case Name{"TransferKey"}.id():
      return true;
    default:
      return ascii::istarts_with(name.spelling(), "_condor_priv");
  }
}

}  // namespace parley::classad
