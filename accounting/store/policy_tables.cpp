#include "accounting/store/policy_tables.hpp"

#include "accounting/store/rows.hpp"

namespace parley::accounting {
namespace {

constexpr std::string_view kWaiterColumns = "submitter, schedd, cluster, proc, since, slot, expires";
auto waiter_fields(auto& submitter, auto& w) {
  return std::tie(submitter, w.schedd, w.cluster, w.proc, w.since, w.slot, w.expires);
}

constexpr std::string_view kResourceColumns =
    "position, dominant_share, resource, allocated, available, pending, reserved, preempted_seconds";
auto resource_fields(auto& position, auto& share, auto& r) {
  return std::tie(position, share, r.name, r.allocated, r.available, r.pending, r.reserved,
                  r.preempted_seconds);
}

constexpr std::string_view kPreemptedColumns = "group_name, resource, amount_seconds";

}  // namespace

void read_policy_state(SQLite::Database& database, Ledger& ledger) {
  std::string name;
  SQLite::Statement waiters{database, fmt::format("SELECT {} FROM waiting", kWaiterColumns)};
  for (Waiter waiter; next_row(waiters, waiter_fields(name, waiter));) ledger.waiting[name] = waiter;

  std::string resource;
  SQLite::Statement preempted{database, fmt::format("SELECT {} FROM preempted", kPreemptedColumns)};
  for (double seconds = 0; next_row(preempted, std::tie(name, resource, seconds));)
    ledger.preempted[name][resource] = seconds;
}

void read_latest_resources(SQLite::Database& database, std::span<GroupFigures> groups) {
  SQLite::Statement query{database,
                          fmt::format("SELECT {} FROM latest_resources ORDER BY rowid", kResourceColumns)};
  std::size_t position = 0;
  double share = 0;
  for (ResourceFigures resource; next_row(query, resource_fields(position, share, resource));) {
    if (position >= groups.size()) continue;
    groups[position].dominant_share = share;
    groups[position].resources.push_back(resource);
  }
}

void write_policy_state(SQLite::Database& database, const CycleRecord& cycle) {
  database.exec("DELETE FROM waiting; DELETE FROM latest_resources");
  SQLite::Statement add_waiter{database, insertion("waiting", kWaiterColumns)};
  for (const auto& [submitter, waiter] : cycle.waiting) run(add_waiter, waiter_fields(submitter, waiter));

  SQLite::Statement add_resource{database, insertion("latest_resources", kResourceColumns)};
  SQLite::Statement set_preempted{database, insertion("preempted", kPreemptedColumns)};
  for (std::size_t position = 0; position < cycle.groups.size(); ++position) {
    const GroupFigures& group = cycle.groups[position];
    for (const ResourceFigures& resource : group.resources) {
      run(add_resource, resource_fields(position, group.dominant_share, resource));
      if (resource.preempted_seconds > 0)
        run(set_preempted, std::tie(group.name, resource.name, resource.preempted_seconds));
    }
  }
}

}  // namespace parley::accounting
