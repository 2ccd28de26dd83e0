#pragma once

#include <string>
#include <string_view>

#include "classad/diagnostic.hpp"
#include "negotiator/daemon/web/site.hpp"

namespace parley::web {

inline constexpr std::string_view kAddressKnob = "PARLEY_HTTP_ADDRESS";

struct PageSettings {
  std::string address{};  ///< Empty for no page.
  Place address_place{};
  SiteSettings site{};
};

}  // namespace parley::web
