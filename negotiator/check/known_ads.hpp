#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>

#include "classad/ad.hpp"
#include "classad/ascii.hpp"

namespace parley::check {

using NameSet = std::set<std::string, ascii::ILess>;

/// The attributes that occur in a pool's ads. A kind of ad is unset if none of that kind was seen.
struct KnownAds {
  std::optional<NameSet> slots{};
  std::optional<NameSet> jobs{};
  std::optional<NameSet> submitters{};
  std::span<const classad::Ad> slot_ads{};  ///< Those that `slots` was taken from.
};

}  // namespace parley::check
