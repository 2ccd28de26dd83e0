#pragma once

#include "classad/user_maps.hpp"
#include "config/configuration.hpp"

namespace parley::config {

/// The maps named in NEGOTIATOR_CLASSAD_USER_MAP_NAMES, each from the file CLASSAD_USER_MAPFILE_<name> or
/// else the text CLASSAD_USER_MAPDATA_<name>. Throws InputError.
[[nodiscard]] classad::UserMaps load_user_maps(const Configuration& configuration);

}  // namespace parley::config
