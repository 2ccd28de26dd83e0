#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "accounting/ledger/cycle_record.hpp"
#include "accounting/store/usage_history.hpp"
#include "negotiator/html/html.hpp"

namespace parley::cycle {
struct Report;
}

namespace parley::web {

/// What the front page shows of the database.
struct History {
  std::vector<accounting::StoredCycle> cycles{};
  accounting::Usage last_day{};
  std::string failure{};  ///< Why the database could not be read.
};

[[nodiscard]] History read_history(const std::filesystem::path& database, std::int64_t now);

/// The content of the front page.
[[nodiscard]] Html overview(const cycle::Report& report, const History& history, bool groups_as_list);

}  // namespace parley::web
