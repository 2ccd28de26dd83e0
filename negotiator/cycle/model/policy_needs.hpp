#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "classad/ad.hpp"
#include "negotiator/cycle/model/policy_knobs.hpp"
#include "negotiator/match/mentions.hpp"

namespace parley::cycle {

/// What the policies in force need of the rest of Parley, which knows them by nothing else. The defaults give
/// HTCondor's behaviour.
struct PolicyNeeds {
  /// Searches go by what a job requests; see SearchTerms.
  bool by_request = false;
  /// A slot must have what the job requests, even if its Requirements do not say so: for every job, or for
  /// those that define one of these attributes.
  bool room_for_every_job = false;
  std::vector<classad::Name> room_for_jobs_with{};

  /// A PreemptionStage chooses among the claimed slots, so the matcher must not rank them.
  bool preemption_stage = false;
  /// HTCondor goes on charging a submitter for a dynamic slot that is preempted through its parent.
  bool charges_preempted_children = true;

  /// They search the empty pool while matches are made.
  bool empty_pool = false;
  /// The resources that count towards a dominant share; empty for all.
  std::vector<std::string> share_resources{};

  // What they read of ads, besides what ads/attributes.hpp lists for slots.
  match::Mentions of_jobs{};
  std::vector<std::string> of_slots{};
  /// For each resource R they also read the job attribute with this prefix before Request<R>.
  std::vector<std::string_view> request_prefixes{};
};

inline constexpr std::string_view kSetupPrefix = "Setup";

[[nodiscard]] PolicyNeeds needs_of(const PolicyKnobs& policies);

/// Whether a slot must have what this job requests.
[[nodiscard]] inline bool needs_room_for(const classad::Ad& job, const PolicyNeeds& needs) {
  return needs.by_request || needs.room_for_every_job ||
         std::ranges::any_of(needs.room_for_jobs_with,
                             [&](const classad::Name& name) { return job.defines(name); });
}

}  // namespace parley::cycle
