#include "negotiator/pool/files/submitter_ads.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "classad/formats/unreadable.hpp"
#include "negotiator/cycle/model/rejection.hpp"
#include "negotiator/match/mentions.hpp"
#include "negotiator/match/overlay.hpp"
#include "negotiator/pool/advertised_queue.hpp"

namespace parley::pool {
namespace {

using classad::Name;
using classad::Value;
using cycle::Queue;

std::string_view without_domain(std::string_view submitter) {
  return submitter.substr(0, submitter.rfind('@'));
}

class AdFinder {
 public:
  explicit AdFinder(std::span<const Queue> advertised) {
    for (const Queue& each : advertised) by_user_.emplace(without_domain(each.submitter), &each);
  }

  /// A schedd may put its submitters in another domain than its users, so one of any domain is second best.
  [[nodiscard]] const Queue* find(const Queue& queue) const {
    const Queue* best = nullptr;
    for (auto [entry, end] = by_user_.equal_range(without_domain(queue.submitter)); entry != end; ++entry) {
      const Queue* each = entry->second;
      if (!queue.schedd.empty() && each->schedd != queue.schedd) continue;
      if (each->submitter == queue.submitter) return each;
      best = each;
    }
    return best;
  }

 private:
  std::multimap<std::string_view, const Queue*> by_user_;
};

void hide(Queue& queue, std::string sentence, cycle::Snapshot& snapshot) {
  queue.idle_jobs = 0;
  queue.idle_weight = 0;
  if (queue.job_prios) queue.job_prios->clear();
  if (queue.requests.empty()) return;
  snapshot.unseen.push_back({queue.schedd, code_of(cycle::Reason::excluded), std::move(sentence)});
  for (const cycle::ResourceRequest& job : std::exchange(queue.requests, {}))
    snapshot.unseen.back().ids.emplace_back(job.cluster, job.proc);
}

/// The jobs are newer than the ad, so they give the counts, unless they cannot tell which are for this pool.
void use_ad(const Queue& advertised, Queue& queue, cycle::Snapshot& snapshot, classad::Evaluator& evaluator) {
  queue.submitter = advertised.submitter;
  queue.ad = advertised.ad;
  queue.families = advertised.families;
  queue.skips_matchmaking = advertised.skips_matchmaking;
  if (!advertised.job_prios) queue.job_prios.reset();
  const AdReader ad{advertised.ad, evaluator};
  const bool flocks_here = !ad.text(kSubmitterTag).value_or("").empty();
  if (flocks_here || ad.number(Name{"FlockedJobs"}) > 0) {
    queue.running_jobs = advertised.running_jobs;
    queue.running_weight = advertised.running_weight;
  }
  if (advertised.idle_jobs == 0 && (flocks_here || is_dedicated_scheduler(queue.submitter))) {
    hide(queue,
         fmt::format("the submitter ad of {} from schedd {} asks this pool for no slot at present",
                     queue.submitter, advertised.schedd),
         snapshot);
  } else if (flocks_here) {
    queue.idle_jobs = advertised.idle_jobs;
    queue.idle_weight = advertised.idle_weight;
  }
}

}  // namespace

classad::Ad made_up_submitter_ad(const Queue& queue, classad::Arena& arena) {
  classad::AdBuilder ad{arena};
  ad.set(attr::kMyType.spelling(), Value::string("Submitter"))
      .set(attr::kName.spelling(), Value::string(queue.submitter))
      .set("IdleJobs", Value::integer(queue.idle_jobs))
      .set("RunningJobs", Value::integer(queue.running_jobs));
  if (!is_dedicated_scheduler(queue.submitter)) {
    ad.set("WeightedIdleJobs", match::amount_value(queue.idle_weight))
        .set("WeightedRunningJobs", Value::real(queue.running_weight));
  }
  if (const std::string_view schedd = queue.schedd; !schedd.empty()) {
    ad.set(kScheddName.spelling(), Value::string(schedd))
        .set(attr::kMachine.spelling(), Value::string(schedd.substr(schedd.rfind('@') + 1)));
  }
  if (queue.takes_grants) ad.set(attr::kParleyGrants.spelling(), Value::boolean(true));
  return ad.build();
}

std::optional<std::string> doubt_about_made_up_ads(const cycle::Snapshot& snapshot,
                                                   const cycle::CycleSettings& settings) {
  if (settings.submitter_constraint == nullptr) return std::nullopt;
  std::set<std::string_view, ascii::ILess> unknown;
  for (const match::Mention& mention : match::mentions_of(*settings.submitter_constraint).names) {
    const auto lacks = [&](const Queue& queue) { return !queue.ad.defines(mention.name); };
    if (mention.name != attr::kCurrentTime && std::ranges::any_of(snapshot.queues, lacks))
      unknown.insert(mention.name.spelling());
  }
  if (unknown.empty()) return std::nullopt;
  return fmt::format(
      "NEGOTIATOR_SUBMITTER_CONSTRAINT reads {}, which only the real submitter ads can tell; the answer "
      "rests on taking that as undefined",
      fmt::join(unknown, ", "));
}

std::vector<Queue> read_submitter_ads(const classad::AdFile& file) {
  classad::Evaluator evaluator;
  std::vector<Queue> queues;
  for (std::size_t i = 0; i < file.ads.size(); ++i) {
    if (is_partly_unreadable(file.ads[i])) continue;
    const Queue& queue = queues.emplace_back(advertised_queue(file.ads[i], evaluator));
    if (!queue.submitter.empty() && !queue.schedd.empty()) continue;
    throw InputError{file.place_of(i),
                     fmt::format("ad {} has no {}; expected submitters, as `condor_status -submitters -long` "
                                 "prints them",
                                 i + 1, queue.submitter.empty() ? "Name" : "ScheddName")};
  }
  return queues;
}

void use_submitter_ads(std::span<const Queue> advertised, cycle::Snapshot& snapshot) {
  classad::Evaluator evaluator;
  const AdFinder finder{advertised};
  std::set<std::string> dumped_schedds;
  for (Queue& queue : snapshot.queues) {
    if (const Queue* found = finder.find(queue)) {
      use_ad(*found, queue, snapshot, evaluator);
      dumped_schedds.insert(found->schedd);
      continue;
    }
    dumped_schedds.insert(queue.schedd);
    queue.running_jobs = 0;
    queue.running_weight = 0;
    hide(queue,
         fmt::format(
             "the collector has no submitter ad of {}{}{}, so the negotiator does not know of its jobs; "
             "a schedd sends one within seconds of a first job, if the collector lets it",
             queue.submitter, queue.schedd.empty() ? "" : " from schedd ", queue.schedd),
         snapshot);
  }
  // The demand of a schedd counts even if its jobs are not known.
  for (const Queue& queue : advertised) {
    if (!dumped_schedds.contains(queue.schedd) && queue.idle_jobs + queue.running_jobs > 0)
      snapshot.queues.push_back(queue);
  }
}

}  // namespace parley::pool
