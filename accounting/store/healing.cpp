#include "accounting/store/healing.hpp"

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <fmt/format.h>

#include <limits>

#include "accounting/ledger/holding.hpp"
#include "accounting/ledger/ledger.hpp"

namespace parley::accounting {
namespace {

/// An edit can set up to kMaxFactor, and no real use takes a figure from there to this.
constexpr double kAbsurd = 2 * kMaxFactor;
constexpr double kMaxPoolWeight = 1e6 * kMaxWeight;

/// Whether an account's slots weighed more than a slot can, on average. `-setaccum` gives it no slot-seconds.
constexpr std::string_view kWasOvercharged = "weight_seconds > {slot} * max(slot_seconds, 1000)";

constexpr std::string_view kHealHistory = R"sql(
DELETE FROM usage WHERE amount_seconds > {total} * (last - first) AND (amount_seconds > {absurd} OR series IN (
  SELECT id FROM series WHERE resource IN ('{weight}', '{quota}')));
UPDATE series SET amount = 0 WHERE amount > iif(resource IN ('{weight}', '{quota}'), {total}, {absurd});
DELETE FROM preempted WHERE amount_seconds > {absurd};
UPDATE cycle_groups SET
  sort_key = max(-{max}, min(sort_key, {max})),
  quota = iif(abs(quota) > {pool}, 0, quota),
  subtree_quota = iif(abs(subtree_quota) > {pool}, 0, subtree_quota),
  requested = iif(abs(requested) > {pool}, 0, requested),
  allocated = iif(abs(allocated) > {pool}, 0, allocated),
  claimed = iif(abs(claimed) > {pool}, 0, claimed),
  in_use = iif(abs(in_use) > {pool}, 0, in_use)
WHERE abs(sort_key) > {max}
  OR max(abs(quota), abs(subtree_quota), abs(requested), abs(allocated), abs(claimed), abs(in_use)) > {pool};
)sql";

// Each slot then weighs 1, as one of an unusable weight does. The accumulated use is what can still be
// proved: the rest of the history, or else the seconds for which slots were held.
constexpr std::string_view kHealAccounts = R"sql(
UPDATE accounts SET
  real_priority = iif({overcharged} OR real_priority > {priority}, {newcomer}, real_priority),
  factor = min(factor, {max_factor}),
  weight = iif(weight > {slot} * max(slots, 1), slots, weight),
  subgroup_weight = iif(subgroup_weight > {total}, 0, subgroup_weight),
  weight_seconds = iif({overcharged}, max(slot_seconds, (
    SELECT total(amount_seconds) FROM usage JOIN series ON series.id = usage.series
    WHERE resource = '{weight}' AND accounts.name = iif(kind = 'group', group_name, submitter))), weight_seconds)
WHERE {overcharged} OR real_priority > {priority} OR factor > {max_factor}
  OR weight > {slot} * max(slots, 1) OR subgroup_weight > {total}
RETURNING name
)sql";

}  // namespace

std::vector<std::string> heal(SQLite::Database& database) {
  using fmt::arg;
  const std::string overcharged = fmt::format(kWasOvercharged, arg("slot", kMaxWeight));
  // Many heavy slots may add up to over kMaxWeight, so such a total is absurd only beside an absurd account.
  const bool had_absurd_slot =
      database
          .execAndGet(fmt::format("SELECT count(*) FROM accounts WHERE {} OR weight > {} * max(slots, 1)",
                                  overcharged, kMaxWeight))
          .getInt() > 0;
  const double total = had_absurd_slot ? kMaxWeight : kMaxPoolWeight;
  const auto sql = [&](std::string_view text) {
    return fmt::format(fmt::runtime(text), arg("absurd", kAbsurd), arg("slot", kMaxWeight),
                       arg("total", total), arg("pool", kMaxPoolWeight),
                       arg("priority", fmt::format("iif(kind = 'group', {}, {})", total, kAbsurd)),
                       arg("overcharged", overcharged), arg("max", std::numeric_limits<double>::max()),
                       arg("newcomer", kMinPriority), arg("max_factor", kMaxFactor), arg("weight", kWeight),
                       arg("quota", kQuota));
  };
  database.exec(sql(kHealHistory));
  std::vector<std::string> names;
  for (SQLite::Statement healed{database, sql(kHealAccounts)}; healed.executeStep();)
    names.push_back(healed.getColumn(0).getString());
  return names;
}

}  // namespace parley::accounting
