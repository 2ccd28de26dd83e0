#include "negotiator/cycle/model/policy_needs.hpp"

#include "negotiator/ads/attributes.hpp"

namespace parley::cycle {

PolicyNeeds needs_of(const PolicyKnobs& policies) {
  PolicyNeeds needs{.share_resources = policies.dominant_resources};
  if (policies.sharing == Sharing::dominant) {
    needs.by_request = true;
    needs.charges_preempted_children = false;
  }
  if (policies.preemption == Preemption::cheapest) {
    needs.preemption_stage = true;
    needs.charges_preempted_children = false;
  }
  if (policies.reservations.requirements != nullptr) {
    needs.empty_pool = true;
    needs.of_jobs = match::mentions_of(*policies.reservations.requirements);
    needs.of_jobs.names.push_back({attr::kAllowedJobDuration});
  }
  if (!policies.spread_keys.empty()) {
    needs.empty_pool = true;
    needs.room_for_jobs_with.push_back(attr::kSpreadBy);
    needs.of_jobs.names.insert(needs.of_jobs.names.end(), {{attr::kSpreadBy}, {attr::kSpreadSet}});
    needs.of_slots = policies.spread_keys;
  }
  if (policies.setup_requests) {
    needs.room_for_every_job = true;
    needs.request_prefixes.push_back(kSetupPrefix);
  }
  return needs;
}

}  // namespace parley::cycle
