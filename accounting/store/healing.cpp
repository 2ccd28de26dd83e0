#include "accounting/store/healing.hpp"

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <fmt/format.h>

#include <limits>

#include "accounting/ledger/holding.hpp"
#include "accounting/ledger/ledger.hpp"

namespace parley::accounting {
namespace {

/// An edit or an import can set up to kMaxFactor, and no real use takes a figure from there to this.
constexpr double kAbsurd = 2 * kMaxFactor;

constexpr std::string_view kHealHistory = R"sql(
DELETE FROM usage WHERE amount_seconds > {absurd};
UPDATE series SET amount = 0 WHERE amount > iif(resource IN ('{weight}', '{quota}'), {pool}, {absurd});
DELETE FROM preempted WHERE amount_seconds > {absurd};
UPDATE cycle_groups SET sort_key = sign(sort_key) * {max} WHERE abs(sort_key) > {max};
)sql";

constexpr std::string_view kHealGroupFigure = "UPDATE cycle_groups SET {0} = 0 WHERE abs({0}) > {1}";

// Each slot then weighs 1, as one of an unusable weight does. The accumulated use is what can still be
// proved: the rest of the history, or else the seconds for which slots were held.
constexpr std::string_view kHealAccounts = R"sql(
UPDATE accounts SET
  real_priority = iif(real_priority > {absurd}, {newcomer}, real_priority),
  factor = min(factor, {max_factor}),
  weight = iif(weight > {pool}, slots, weight),
  subgroup_weight = iif(subgroup_weight > {pool}, 0, subgroup_weight),
  weight_seconds = iif(weight_seconds <= {absurd}, weight_seconds, max(slot_seconds, (
    SELECT total(amount_seconds) FROM usage JOIN series ON series.id = usage.series
    WHERE resource = '{weight}' AND accounts.name = iif(kind = 'group', group_name, submitter))))
WHERE max(real_priority, factor, weight_seconds) > {absurd} OR max(weight, subgroup_weight) > {pool}
RETURNING name
)sql";

}  // namespace

std::vector<std::string> heal(SQLite::Database& database) {
  const auto sql = [](std::string_view text) {
    constexpr double kMaxSlots = 1e6;
    return fmt::format(
        fmt::runtime(text), fmt::arg("absurd", kAbsurd), fmt::arg("pool", kMaxSlots * kMaxWeight),
        fmt::arg("max", std::numeric_limits<double>::max()), fmt::arg("newcomer", kMinPriority),
        fmt::arg("max_factor", kMaxFactor), fmt::arg("weight", kWeight), fmt::arg("quota", kQuota));
  };
  database.exec(sql(kHealHistory));
  for (const char* column : {"quota", "subtree_quota", "requested", "allocated", "claimed", "in_use"})
    database.exec(fmt::format(kHealGroupFigure, column, kAbsurd));
  std::vector<std::string> names;
  for (SQLite::Statement healed{database, sql(kHealAccounts)}; healed.executeStep();)
    names.push_back(healed.getColumn(0).getString());
  return names;
}

}  // namespace parley::accounting
