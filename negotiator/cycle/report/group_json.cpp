#include "negotiator/cycle/report/group_json.hpp"

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>
#include <vector>

#include "negotiator/process/utf8.hpp"

namespace parley::cycle {
namespace {

using accounting::GroupFigures;
using Json = nlohmann::ordered_json;

/// JSON has no infinity, and `null` would lose the order of the keys.
double finite(double number) {
  return std::clamp(number, std::numeric_limits<double>::lowest(), std::numeric_limits<double>::max());
}

Json resources_json(const GroupFigures& group) {
  Json resources = Json::object();
  for (const accounting::ResourceFigures& each : group.resources) {
    resources[each.name] = {{"allocated", each.allocated},
                            {"available", each.available},
                            {"pending", each.pending},
                            {"reserved", each.reserved},
                            {"preempted_seconds", each.preempted_seconds}};
  }
  return resources;
}

Json caps_json(const GroupFigures& group) {
  Json caps = Json::object();
  for (const auto& [resource, limit, held] : group.caps)
    caps[as_utf8(resource)] = {{"limit", limit}, {"held", held}};
  return caps;
}

Json group_json(const GroupFigures& group) {
  return {{"name", as_utf8(group.name)},
          {"quota", finite(group.quota)},
          {"subtree_quota", finite(group.subtree_quota)},
          {"requested", finite(group.requested)},
          {"allocated", finite(group.allocated)},
          {"in_use", finite(group.in_use)},
          {"sort_key", finite(group.sort_key)},
          {"parent", group.parent.empty() ? Json{} : Json(as_utf8(group.parent))},
          {"accepts_surplus", group.accepts_surplus},
          {"autoregroup", group.autoregroup},
          {"claimed", finite(group.claimed)},
          {"matches", group.matches},
          // Programs know this key as a test against the allocation alone. The tag also looks at the quota.
          {"starved", group.lacks(group.allocated)},
          {"tag", group.tag().empty() ? Json{} : Json(group.tag())},
          {"dominant_share", group.dominant_share},
          {"resources", resources_json(group)},
          {"caps", caps_json(group)}};
}

}  // namespace

void add_groups(Json& report, std::span<const GroupFigures> groups) {
  Json& figures = report["groups"] = Json::array();
  std::vector<const GroupFigures*> by_place;
  for (const GroupFigures& group : groups) {
    figures.push_back(group_json(group));
    by_place.push_back(&group);
  }
  std::ranges::sort(by_place, {}, &GroupFigures::place);
  Json& order = report["order"] = Json::array();
  for (const GroupFigures* group : by_place) order.push_back(as_utf8(group->name));
}

void add_partitions(Json& report, std::span<const accounting::PartitionFigures> partitions) {
  Json& list = report["partitions"] = Json::array();
  for (const auto& [name, slots, weight, groups] : partitions) {
    Json partition{
        {"name", name}, {"slots", slots}, {"slot_weight", weight.empty() ? Json{} : Json(as_utf8(weight))}};
    add_groups(partition, groups);
    for (Json& group : partition["groups"]) {
      for (const auto* of_whole_pool : {"resources", "caps"}) group.erase(of_whole_pool);
    }
    list.push_back(std::move(partition));
  }
}

}  // namespace parley::cycle
