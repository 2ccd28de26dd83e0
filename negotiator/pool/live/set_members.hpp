#pragma once

#include <vector>

#include "negotiator/pool/live/schedd_link.hpp"

namespace parley::pool {

/// If the link's schedd takes grants and has idle jobs that spread, asks it where its sets run. If it does
/// not say, those jobs are left out, with a warning.
cedar::Task<> fetch_set_members(Connection connection, ScheddLink& link,
                                std::vector<cycle::SetMember>& members);

}  // namespace parley::pool
