#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "classad/ad.hpp"
#include "negotiator/cycle/model/unseen_jobs.hpp"
#include "negotiator/match/slot.hpp"

namespace parley::cycle {

using match::SlotPosition;

struct AdvertisedSlot {
  classad::Ad ad;
  /// How many claim ids are on offer. If unset, one; or under a consumption policy, one per core.
  std::optional<std::uint32_t> claims{};
  /// A queue that has waited for the slot's match. No other gets a grant there.
  std::optional<std::uint32_t> first_call{};
  /// How many alike slots it stands for. Only a claimed slot that is not on offer may stand for several, and
  /// only where nothing but totals is read of it: without partitions, reservations and spread.
  std::uint32_t copies = 1;
};

/// Some alike jobs, named after the first.
struct ResourceRequest {
  classad::Ad ad;
  std::int64_t cluster = 0;
  std::int32_t proc = 0;
  std::uint32_t count = 1;
  std::uint32_t nodes = 0;  ///< Of a parallel job: how many matches it needs before it starts.

  /// Whether it stands for several jobs, and not for one job or the nodes of one.
  [[nodiscard]] bool is_counted() const { return count > 1 && nodes == 0; }
};

/// One submitter's jobs at one schedd.
struct Queue {
  std::string submitter{};
  std::string schedd{};  ///< Empty if unknown.
  classad::Ad ad{};      ///< The submitter ad.
  std::int64_t idle_jobs = 0;
  std::int64_t running_jobs = 0;
  double idle_weight = 0;
  double running_weight = 0;
  std::vector<ResourceRequest> requests{};  ///< Best job first.
  bool takes_grants = false;                ///< Its schedd keeps to the bounds that a match carries.
  /// What a request for that many cores costs at least on a slot whose startd rounds it up.
  std::map<std::pair<SlotPosition, double>, double> rounded_costs{};
  AddressFamilies families = AddressFamilies::both;  ///< Its schedd's.
  bool skips_matchmaking = false;
  /// The JobPrio values of its idle jobs, if its schedd tells them.
  std::optional<std::set<std::int32_t>> job_prios{};

  [[nodiscard]] match::Schedd asker() const { return {families, schedd}; }

  /// Whether it advertises idle jobs that should have come as requests, and none did.
  [[nodiscard]] bool is_unasked() const { return requests.empty() && idle_jobs > 0 && !skips_matchmaking; }

  /// As a schedd does, which keeps the highest values. The list never grows past `most`.
  void list_job_prio(std::int32_t job_prio, std::int64_t most) {
    if (job_prios && job_prios->insert(job_prio).second && std::ssize(*job_prios) > most)
      job_prios->erase(job_prios->begin());
  }
};

/// A match that was delivered but that the slot ads do not show yet. It counts against quotas and limits.
struct PendingClaim {
  std::string submitter;
  double weight = 0;
  std::string concurrency_limits{};
  std::map<std::string, double> amounts{};  ///< By resource, in lower case.
  std::string spread_set{};
  SlotPosition slot{};
  double slack = 0;  ///< How much more than `weight` its grant lets it take.
};

/// A running job of a spread set. Its slot's ad names the set only if the startd was told to.
struct SetMember {
  std::string slot;
  std::string spread_set;
};

using AdvertisedSlots = IndexedSpan<SlotPosition, const AdvertisedSlot>;

/// A pool at one moment. It borrows its ads.
struct Snapshot {
  std::int64_t now = 0;
  IndexedVector<SlotPosition, AdvertisedSlot> slots{};
  std::vector<Queue> queues{};
  std::vector<PendingClaim> pending{};
  std::vector<SetMember> set_members{};  ///< Of the queues that take grants.
  /// Carve partitionable slots that have no consumption policy as if theirs took what the job requests.
  bool carve_plain_slots = true;
  /// Whether every idle job has a request of its own. A schedd sends one request for all that are alike.
  bool lists_every_job = true;
  std::vector<UnseenJobs> unseen{};  ///< Only dumps tell of them, and no decision depends on them.
  classad::Ad negotiator{};          ///< The negotiator's own ad. Empty unless a knob reads it, and in dumps.
};

/// A snapshot, or a variant of one that shares its parts.
struct PoolView {
  explicit PoolView(const Snapshot& whole)
      : now{whole.now},
        slots{whole.slots},
        queues{whole.queues},
        pending{whole.pending},
        set_members{whole.set_members},
        carve_plain_slots{whole.carve_plain_slots},
        negotiator{whole.negotiator} {}

  std::int64_t now;
  AdvertisedSlots slots;
  std::span<const Queue> queues;
  std::span<const PendingClaim> pending;
  std::span<const SetMember> set_members;
  bool carve_plain_slots;
  classad::Ad negotiator;
};

}  // namespace parley::cycle
