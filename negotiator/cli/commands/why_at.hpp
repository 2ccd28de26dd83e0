#pragma once

#include "negotiator/cli/command.hpp"

namespace parley::cli {

inline constexpr Option kAtOption{"at", "DATE", "Ask the record about that time, in UTC: 2026-03-01T02:00"};

/// `parley why JOB --at DATE`, which reads only the database.
[[nodiscard]] int run_why_at(const Arguments& arguments);

}  // namespace parley::cli
