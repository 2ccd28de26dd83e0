#include "negotiator/pool/live/passed_limits.hpp"

#include <map>
#include <set>

#include <fmt/format.h>

namespace parley::pool {
namespace {

using Schedds = std::set<std::string_view>;

std::string with_cure(std::string_view problem, const Schedds& schedds) {
  return fmt::format(
      "{}; the lines for grants (99-parley-grants.conf) are missing on schedd {}, "
      "which may therefore overshoot, fill machines (CLAIM_PARTITIONABLE_LEFTOVERS) and reuse claims",
      problem, fmt::join(schedds, " and schedd "));
}

}  // namespace

std::vector<std::string> passed_limits(const cycle::Outcome& outcome, const cycle::Snapshot& snapshot,
                                       const accounting::GroupTree& tree) {
  std::map<std::string_view, Schedds> by_submitter;
  std::map<accounting::GroupId, Schedds> by_group;
  for (const cycle::Queue& queue : snapshot.queues) {
    const auto use = outcome.use.find(queue.submitter);
    if (queue.takes_grants || use == outcome.use.end() || use->second.slots == 0) continue;
    by_submitter[queue.submitter].insert(queue.schedd);
    for (auto id = tree.group_of(queue.submitter); id != accounting::kRoot; id = tree[id].parent)
      by_group[id].insert(queue.schedd);
  }

  std::vector<std::string> warnings;
  for (const auto& [group, words, above_quota] : outcome.passed_limits) {
    if (const auto schedds = by_group.find(group); schedds != by_group.end())
      warnings.push_back(
          with_cure(fmt::format("group {} is past {}", tree[group].name, words), schedds->second));
  }
  for (const cycle::SubmitterFigures& submitter : outcome.submitters) {
    const auto schedds = by_submitter.find(submitter.name);
    if (!submitter.is_above_ceiling || !submitter.ceiling || schedds == by_submitter.end()) continue;
    warnings.push_back(with_cure(
        fmt::format("{} is past its ceiling of {}", submitter.name, *submitter.ceiling), schedds->second));
  }
  return warnings;
}

}  // namespace parley::pool
