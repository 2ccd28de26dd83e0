#include "accounting/store/partition_tables.hpp"

#include "accounting/store/group_rows.hpp"
#include "accounting/store/rows.hpp"

namespace parley::accounting {
namespace {

constexpr std::string_view kCapColumns = "position, resource, cap, held";
constexpr std::string_view kPartitionColumns = "name, slots, slot_weight";

std::string partition_group_columns() {
  return fmt::format("partition_position, dominant_share, {}", kGroupColumns);
}

}  // namespace

void read_caps_and_partitions(SQLite::Database& database, StoredCycle& latest) {
  std::size_t position = 0;
  SQLite::Statement caps{database, fmt::format("SELECT {} FROM latest_caps ORDER BY rowid", kCapColumns)};
  for (CapFigures cap; next_row(caps, std::tie(position, cap.resource, cap.limit, cap.held));) {
    if (position < latest.groups.size()) latest.groups[position].caps.push_back(cap);
  }

  SQLite::Statement partitions{
      database, fmt::format("SELECT {} FROM latest_partitions ORDER BY position", kPartitionColumns)};
  for (PartitionFigures each; next_row(partitions, std::tie(each.name, each.slots, each.weight));)
    latest.partitions.push_back(each);

  SQLite::Statement groups{database, fmt::format("SELECT {} FROM latest_partition_groups ORDER BY rowid",
                                                 partition_group_columns())};
  for (GroupFigures group; next_row(groups, std::tie(position, group.dominant_share), group_fields(group));) {
    if (position < latest.partitions.size()) latest.partitions[position].groups.push_back(group);
  }
}

void write_caps_and_partitions(SQLite::Database& database, const CycleRecord& cycle) {
  database.exec(
      "DELETE FROM latest_caps; DELETE FROM latest_partitions; DELETE FROM latest_partition_groups");
  SQLite::Statement add_cap{database, insertion("latest_caps", kCapColumns)};
  for (std::size_t position = 0; position < cycle.groups.size(); ++position) {
    for (const CapFigures& cap : cycle.groups[position].caps)
      run(add_cap, std::tie(position, cap.resource, cap.limit, cap.held));
  }

  SQLite::Statement add_partition{
      database, insertion("latest_partitions", fmt::format("position, {}", kPartitionColumns))};
  SQLite::Statement add_group{database, insertion("latest_partition_groups", partition_group_columns())};
  for (std::size_t position = 0; position < cycle.partitions.size(); ++position) {
    const PartitionFigures& partition = cycle.partitions[position];
    run(add_partition, std::tie(position, partition.name, partition.slots, partition.weight));
    for (const GroupFigures& group : partition.groups)
      run(add_group, std::tie(position, group.dominant_share), group_fields(group));
  }
}

}  // namespace parley::accounting
