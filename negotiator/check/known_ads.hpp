#pragma once

#include <optional>
#include <set>
#include <string>

#include "classad/ascii.hpp"

namespace parley::check {

using NameSet = std::set<std::string, ascii::ILess>;

/// The attributes that occur in a pool's ads. A kind of ad is unset if none of that kind was seen.
struct KnownAds {
  std::optional<NameSet> slots{};
  std::optional<NameSet> jobs{};
  std::optional<NameSet> submitters{};
};

}  // namespace parley::check
