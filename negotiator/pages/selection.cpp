#include "negotiator/pages/selection.hpp"

#include <algorithm>

#include "negotiator/pages/parts.hpp"
#include "negotiator/pages/visit.hpp"

namespace parley::web {

accounting::GroupId group_asked_for(const LastCycle& last, std::string_view name) {
  if (const auto group = last.find_group(name)) return *group;
  throw Refusal{404, fmt::format("The last cycle had no group '{}'.", name)};
}

Selection::Selection(const LastCycle& last, const Query& query) : last_{last} {
  for (const char* name : {"reason", "submitter", "schedd", "cluster", "partition", "group", "own"}) {
    if (const auto found = query.find(name); found != query.end() && !found->second.empty())
      query_.insert(*found);
  }
  if (query_.contains("group")) group_ = group_asked_for(last, query_["group"]);
}

bool Selection::allows(const char* parameter, std::string_view value) const {
  const auto found = query_.find(parameter);
  return found == query_.end() || found->second == value;
}

bool Selection::waits_for_partition(const cycle::Rejection& rejection) const {
  const auto& all = last_.report->partitions;
  const auto found = std::ranges::find(all, query_.at("partition"), &accounting::PartitionFigures::name);
  return found != all.end() && (rejection.suited[found - all.begin()] || rejection.partition == found->name);
}

bool Selection::has(accounting::GroupId group) const {
  return query_.contains("own") ? group == group_ : last_.contains(group_, group);
}

bool Selection::has(const IdleRow& row) const {
  const bool is_named = row.run != nullptr;
  return has(row.group) && allows("reason", row.code) && allows("submitter", row.submitter) &&
         allows("schedd", row.schedd) &&
         allows("cluster", is_named ? std::to_string(row.run->cluster) : "") &&
         (!query_.contains("partition") ||
          (is_named && waits_for_partition(last_.report->rejections[row.run->rejection])));
}

bool Selection::has(const cycle::Report::Match& match) const {
  return has(last_.find_group(match.group).value_or(accounting::kRoot)) &&
         allows("submitter", match.submitter) && allows("schedd", match.schedd) &&
         allows("cluster", std::to_string(match.cluster)) && allows("partition", match.partition);
}

Html Selection::description() const {
  Html parts;
  for (const auto& [name, value] : query_) {
    if (name == "own") continue;
    Html shown = name == "reason"                        ? code_link(value)
                 : name == "cluster" || name == "schedd" ? plain(value)
                                                         : link_to(name, value).around(value);
    if (name == "group" && !last_.branches[group_].children.empty())
      shown += plain(query_.contains("own") ? " without its subgroups" : " with its subgroups");
    parts += Html{"{}{} {}", parts.text().empty() ? "" : ", ", name, shown};
  }
  return parts.text().empty() ? parts : Html{"<p>Only those of {}.</p>", parts};
}

}  // namespace parley::web
