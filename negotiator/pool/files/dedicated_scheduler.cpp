#include "negotiator/pool/files/dedicated_scheduler.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "classad/print.hpp"
#include "negotiator/ads/job_ad.hpp"
#include "negotiator/ads/slot_ad.hpp"
#include "negotiator/cycle/model/rejection.hpp"
#include "negotiator/match/step_budget.hpp"

// A dedicated scheduler takes its jobs in order, a cluster at a time. It gives a cluster the idle claims that
// it holds, and asks for the rest only if enough other slots name it and suit the job, be they free or not.
// A cluster that needs slots on which its other jobs run holds up all that follow.
namespace parley::pool {
namespace {

using classad::Name;
using classad::Value;
using cycle::Reason;
using cycle::ResourceRequest;
/// The procs of one job. Each has a count of the nodes that are yet to be placed.
using Cluster = std::vector<ResourceRequest>;

/// A slot, and how many nodes the scheduler reckons to put there.
struct Room {
  classad::Ad slot;
  std::uint32_t nodes = 1;
};
using Rooms = std::vector<Room>;

std::uint32_t unplaced(const Cluster& cluster) {
  std::uint64_t nodes = 0;
  for (const ResourceRequest& proc : cluster) nodes += proc.count;
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(nodes, UINT32_MAX));
}

std::vector<Cluster> clusters_of(const std::vector<ResourceRequest>& jobs) {
  std::vector<Cluster> clusters;
  std::map<std::int64_t, std::size_t> positions;
  for (const ResourceRequest& job : jobs) {
    const auto [entry, fresh] = positions.try_emplace(job.cluster, clusters.size());
    (fresh ? clusters.emplace_back() : clusters[entry->second]).push_back(job);
  }
  return clusters;
}

class DedicatedScheduler {
 public:
  DedicatedScheduler(cycle::Queue& queue, cycle::Snapshot& snapshot, classad::Evaluator& evaluator,
                     classad::ExprPool& expressions, classad::Arena& arena)
      : queue_{queue},
        unseen_{snapshot.unseen},
        evaluator_{evaluator},
        expressions_{expressions},
        arena_{arena} {
    for (const cycle::AdvertisedSlot& slot : snapshot.slots) {
      const auto named = AdReader{slot.ad, evaluator_}.text(attr::kDedicatedScheduler);
      if (named && ascii::iequals(*named, queue_.submitter)) add_slot(slot.ad);
    }
  }

  void run() && {
    const std::vector<Cluster> clusters = clusters_of(std::exchange(queue_.requests, {}));
    queue_.idle_jobs = 0;
    auto next = clusters.begin();
    while (next != clusters.end() && schedule(*next)) ++next;
    if (std::distance(next, clusters.end()) > 1) {
      const std::int64_t ahead = next->front().cluster;
      Cluster behind;
      while (++next != clusters.end()) behind.insert(behind.end(), next->begin(), next->end());
      withhold(behind, code_of(Reason::pool_busy),
               fmt::format("{} takes parallel jobs in order, and job {} waits ahead of this one",
                           queue_.submitter, ahead));
    }
    // Its submitter ad has no weights, and counts no running jobs.
    queue_.idle_weight = static_cast<double>(queue_.idle_jobs);
  }

 private:
  void add_slot(const classad::Ad& ad) {
    const SlotAd slot{ad, evaluator_};
    all_.push_back({ad});
    if (slot.is_partitionable()) {
      others_.push_back({ad, cores(ad, attr::kCpus)});
      const classad::Ad whole = emptied(ad);
      when_empty_.push_back({whole, cores(whole, attr::kCpus)});
      return;
    }
    if (!slot.is_dynamic()) when_empty_.push_back({ad});
    const bool is_idle = slot.text(attr::kActivity) == "Idle";
    if (slot.is_claimed() && is_own_claim(ad, is_idle)) {
      if (is_idle) held_.push_back({ad});
    } else if (!slot.is_dynamic()) {
      others_.push_back({ad});
    }
  }

  /// A claim bears the scheduler's name only until a job has run there, and from then on the job's user's.
  bool is_own_claim(const classad::Ad& ad, bool is_idle) {
    const JobAd slot{ad, evaluator_};  // A busy slot shows its job's universe.
    return slot.text(attr::kRemoteUser) == queue_.submitter ||
           (slot.text(attr::kRemoteScheddName) == queue_.schedd && (is_idle || slot.is_parallel()));
  }

  std::uint32_t cores(const classad::Ad& slot, const Name& name) {
    const double number = AdReader{slot, evaluator_}.number(name).value_or(0);
    return number > 0 ? static_cast<std::uint32_t>(std::min<double>(number, UINT32_MAX)) : 0;
  }

  classad::Ad emptied(const classad::Ad& slot) {
    constexpr std::string_view kTotal = "TotalSlot";
    classad::AdBuilder whole{arena_};
    for (const Name& name : slot.layout().names()) {
      if (ascii::istarts_with(name.spelling(), kTotal))
        whole.set(name.spelling().substr(kTotal.size()), *slot.find(name));
    }
    return whole.build(&arena_.make<classad::Ad>(slot));
  }

  /// Returns false if the cluster holds up those that follow.
  bool schedule(const Cluster& cluster) {
    const std::uint32_t nodes = unplaced(cluster);
    Rooms held = held_;
    Rooms others = others_;
    const Cluster lacking = place(cluster, held);
    if (place(lacking, others).empty()) {
      held_ = std::move(held);
      others_ = std::move(others);
      ask_for(lacking, cluster);
      return true;
    }
    const auto suitable = [&](Rooms rooms) { return nodes - unplaced(place(cluster, rooms)); };
    const bool waits_for_own_jobs = suitable(all_) == nodes;
    const std::uint32_t at_best = waits_for_own_jobs ? nodes : suitable(when_empty_);
    const std::string need = fmt::format("the job needs {} slot{} at once whose DedicatedScheduler is \"{}\"",
                                         nodes, nodes == 1 ? "" : "s", queue_.submitter);
    if (at_best < nodes) {
      withhold(cluster, code_of(Reason::never_fits),
               fmt::format("{}; the pool has {} of those, and room for {} of its nodes", need,
                           when_empty_.size(), at_best));
    } else {
      withhold(cluster, code_of(Reason::pool_busy),
               fmt::format("{}, and {} jobs have too many of those, so its schedd asks for none yet", need,
                           waits_for_own_jobs ? "other parallel" : "other"));
    }
    return !waits_for_own_jobs;
  }

  /// Uses up rooms, and returns the procs with the nodes that found none.
  Cluster place(Cluster cluster, Rooms& rooms) {
    for (ResourceRequest& proc : cluster) {
      for (auto room = rooms.begin(); room != rooms.end() && proc.count > 0; ++room) {
        const auto suits = [&] {
          return evaluator_.attribute(attr::kRequirements, proc.ad, &room->slot).holds();
        };
        if (room->nodes == 0 || !budget_.spend(evaluator_, suits, false)) continue;
        const std::uint32_t nodes = std::min(proc.count, room->nodes);
        proc.count -= nodes;
        room->nodes -= nodes;
      }
    }
    std::erase_if(cluster, [](const ResourceRequest& proc) { return proc.count == 0; });
    return cluster;
  }

  void ask_for(const Cluster& lacking, Cluster cluster) {
    const std::uint32_t nodes = unplaced(cluster);
    for (const ResourceRequest& proc : lacking) {
      queue_.requests.push_back({node_ad(proc.ad), proc.cluster, proc.proc, proc.count, nodes});
      queue_.idle_jobs += proc.count;
      std::erase_if(cluster, [&](const ResourceRequest& each) { return each.proc == proc.proc; });
    }
    if (lacking.empty()) {
      withhold(cluster, "matched",
               fmt::format("{} holds all the slots that the job needs", queue_.submitter));
    } else if (!cluster.empty()) {
      withhold(cluster, code_of(Reason::pool_busy),
               fmt::format("{} holds the slots for this part of the job, which starts together with {}.{}",
                           queue_.submitter, lacking.front().cluster, lacking.front().proc));
    }
  }

  classad::Ad node_ad(const classad::Ad& job) {
    classad::AdBuilder node{arena_};
    const auto names = job.layout().names();
    for (std::size_t i = 0; i < names.size(); ++i) node.set(names[i].spelling(), job.stored_at(i));
    return node.set(attr::kScheduler.spelling(), Value::string(queue_.submitter))
        .set(attr::kMinHosts.spelling(), Value::integer(1))
        .set(attr::kMaxHosts.spelling(), Value::integer(1))
        .set(attr::kRequirements.spelling(), node_requirements(job))
        .build();
  }

  /// The job has Requirements, or no slot would have suited it.
  const classad::Expr& node_requirements(const classad::Ad& job) try {
    return expressions_.parse(
        fmt::format("(TARGET.DedicatedScheduler == {0}) && (TARGET.RemoteOwner =!= {0}) && ({1})",
                    classad::to_string(Value::string(queue_.submitter)),
                    classad::to_string(*job.find(attr::kRequirements))),
        classad::Syntax::new_strings);
  } catch (const LimitError&) {
    return expressions_.literal(Value::error());
  }

  void withhold(const Cluster& jobs, std::string_view reason, std::string sentence) {
    unseen_.push_back({queue_.schedd, reason, std::move(sentence)});
    for (const ResourceRequest& job : jobs) unseen_.back().ids.emplace_back(job.cluster, job.proc);
  }

  cycle::Queue& queue_;
  std::vector<cycle::UnseenJobs>& unseen_;
  classad::Evaluator& evaluator_;
  classad::ExprPool& expressions_;
  classad::Arena& arena_;
  match::StepBudget budget_;
  // Of the slots that name the scheduler.
  Rooms held_;    ///< Its idle claims that no job has been given yet.
  Rooms others_;  ///< Those that are not its own, and that it has not counted on yet.
  Rooms all_;
  Rooms when_empty_;
};

}  // namespace

void ask_as_dedicated_scheduler(cycle::Queue& queue, cycle::Snapshot& snapshot, classad::Evaluator& evaluator,
                                classad::ExprPool& expressions, classad::Arena& arena) {
  DedicatedScheduler{queue, snapshot, evaluator, expressions, arena}.run();
}

}  // namespace parley::pool
