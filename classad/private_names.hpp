#pragma once

#include <algorithm>
#include <array>

#include "classad/ascii.hpp"
#include "classad/name.hpp"

namespace parley::classad {

/// Whether the attribute holds a password. Such a value is never logged, stored or shown.
[[nodiscard]] constexpr bool is_private(const Name& name) {
  constexpr std::array kNames{Name{"Capability"},  Name{"ChildClaimIds"}, Name{"ClaimId"},
                              Name{"ClaimIdList"}, Name{"ClaimIds"},      Name{"TransferKey"}};
  return std::ranges::count(kNames, name) != 0 || ascii::istarts_with(name.spelling(), "_condor_priv");
}

}  // namespace parley::classad
