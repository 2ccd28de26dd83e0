#pragma once

#include <string>

#include "config/configuration.hpp"
#include "negotiator/daemon/web/site.hpp"

namespace parley::web {

struct PageSettings {
  std::string address{};                  ///< Empty if no page is to be served.
  config::Configuration configuration{};  ///< Tells where an address that cannot be used was set.
  SiteSettings site{};
};

}  // namespace parley::web
