#include "negotiator/pool/questions/job_place.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "classad/print.hpp"
#include "negotiator/ads/job_ad.hpp"
#include "negotiator/cedar/wire/commands.hpp"
#include "negotiator/cycle/job_intake.hpp"
#include "negotiator/cycle/model/job_weigher.hpp"
#include "negotiator/cycle/model/wording.hpp"
#include "negotiator/pool/advertised_queue.hpp"
#include "negotiator/pool/files/dedicated_scheduler.hpp"
#include "negotiator/pool/files/job_order.hpp"

namespace parley::pool {
namespace {

using cycle::JobPlace;
using cycle::Queue;
using cycle::ResourceRequest;

class JobPlacer {
 public:
  JobPlacer(const LookedUpJob& job, const cycle::Snapshot& last_cycle, const cycle::CycleSettings& settings,
            Conversation& pool, classad::ExprPool& expressions)
      : id_{job.id},
        ad_{job.ad},
        parallel_jobs_{job.parallel_jobs},
        last_{last_cycle},
        settings_{settings},
        pool_{pool},
        expressions_{expressions},
        evaluator_{settings.environment(last_cycle.now)} {}

  PlacedJob run() && {
    if (!ad_) {
      result_.place = find([&](const Queue&, const ResourceRequest& each) { return is_the_job(each); });
    } else if (job().is_parallel()) {
      place_parallel_job();
    } else {
      job().read_submitter(submitter_);
      if (!find_among_alike()) add_to_its_queue();
    }
    return std::move(result_);
  }

 private:
  [[nodiscard]] JobAd job() { return {*ad_, evaluator_}; }
  [[nodiscard]] bool is_the_job(const ResourceRequest& request) const {
    return request.cluster == id_.cluster && request.proc == id_.proc;
  }

  /// The last request at the job's schedd for which `test` holds.
  [[nodiscard]] std::optional<JobPlace> find(const auto& test) const {
    std::optional<JobPlace> found;
    for (std::uint32_t i = 0; i < last_.queues.size(); ++i) {
      const Queue& queue = last_.queues[i];
      for (std::uint32_t j = 0; queue.schedd == id_.schedd && j < queue.requests.size(); ++j) {
        if (test(queue, queue.requests[j])) found = {i, j};
      }
    }
    return found;
  }

  bool find_among_alike() {
    const std::int64_t autocluster = job().autocluster();
    if (autocluster < 0 || job().integer(classad::Name{"EnteredCurrentStatus"}) > last_.now) return false;
    const auto is_alike = [&](const Queue& queue, const ResourceRequest& each) {
      return queue.submitter == submitter_ && JobAd{each.ad, evaluator_}.autocluster() == autocluster;
    };
    result_.place = find([&](const Queue& queue, const ResourceRequest& each) {
      return is_the_job(each) && is_alike(queue, each);
    });
    if (result_.place) return true;
    result_.place = find([&](const Queue& queue, const ResourceRequest& each) {
      return each.count > 1 && std::pair{each.cluster, each.proc} < std::pair{id_.cluster, id_.proc} &&
             is_alike(queue, each);
    });
    if (!result_.place)
      result_.place = find([&](const Queue& queue, const ResourceRequest& each) {
        return each.count > 1 && is_alike(queue, each);
      });
    if (!result_.place) return false;

    const ResourceRequest& request = last_.queues[result_.place->queue].requests[result_.place->request];
    const bool follows_it = request.cluster == id_.cluster && request.proc < id_.proc;
    result_.place->offset =
        std::min<std::uint32_t>(request.count - 1, follows_it ? id_.proc - request.proc : UINT32_MAX);
    result_.notes.push_back(fmt::format(
        "Its schedd asked for {} at once, under the name of {}.{}; this one is taken to be number {} of them",
        cycle::count_text(request.count, "alike job"), request.cluster, request.proc,
        result_.place->offset + 1));
    return true;
  }

  /// The position of the submitter's queue in the result's pool. The collector has it if the cycle did not.
  std::uint32_t queue_for_job() {
    auto& queues = result_.pool.emplace(last_).queues;
    const auto found = std::ranges::find_if(
        queues, [&](const Queue& each) { return each.schedd == id_.schedd && each.submitter == submitter_; });
    if (found != queues.end()) return static_cast<std::uint32_t>(found - queues.begin());
    const auto quoted = [](std::string_view text) {
      return classad::to_string(classad::Value::string(text));
    };
    const classad::Expr& wanted = expressions_.parse(
        fmt::format("Name =?= {} && ScheddName =?= {}", quoted(submitter_), quoted(id_.schedd)),
        classad::Syntax::new_strings);
    const auto ads = pool_.ask_collector(
        {cedar::command::kQuerySubmitters, "Submitter", {wire_line("Requirements", wanted)}});
    Queue& queue = queues.emplace_back(ads.empty() ? Queue{submitter_, id_.schedd}
                                                   : advertised_queue(ads.front(), evaluator_));
    queue.idle_jobs = 0;
    queue.idle_weight = 0;
    if (ads.empty())
      result_.notes.push_back(fmt::format(
          "Its schedd has not advertised {} to this pool, and no cycle sees the job until it does",
          submitter_));
    return static_cast<std::uint32_t>(queues.size() - 1);
  }

  void add_to_its_queue() {
    const std::uint32_t position = queue_for_job();
    Queue& queue = result_.pool->queues[position];
    // If the job has been edited, the request that it headed is no longer its own.
    for (ResourceRequest& request : queue.requests) request.count -= is_the_job(request) ? 1 : 0;
    std::erase_if(queue.requests, [](const ResourceRequest& each) { return each.count == 0; });

    match::StepBudget budget;
    const classad::Ad ad = cycle::JobIntake{settings_, pool_.arena, evaluator_}.prepare(*ad_, budget);
    // The earlier jobs of a new cluster are new too, and come first.
    const auto is_of_cluster = [&](const ResourceRequest& each) { return each.cluster == id_.cluster; };
    const bool is_new = job().integer(classad::Name{"QDate"}) >= last_.now &&
                        std::ranges::none_of(queue.requests, is_of_cluster);
    const std::uint32_t before = is_new ? id_.proc : 0;
    queue.requests.push_back({ad, id_.cluster, is_new ? 0 : id_.proc, before + 1});
    queue.idle_jobs += before + 1;
    queue.list_job_prio(job().priority(), settings_.max_job_prios);
    queue.idle_weight += (before + 1) * std::trunc(cycle::JobWeigher{settings_, evaluator_}.weigh(ad));
    result_.place = {position, static_cast<std::uint32_t>(queue.requests.size() - 1), before};
    result_.notes.push_back(fmt::format(
        "The last cycle did not see the job as it is now. This is what it would have done, with the job last "
        "in its queue{}",
        before == 0 ? "" : fmt::format(", after {} of its cluster", cycle::count_text(before, "alike job"))));
  }

  /// A dedicated scheduler sends no request for a job that it holds back, so its requests are worked out
  /// anew.
  void place_parallel_job() {
    submitter_ = std::string{kDedicatedSchedulerPrefix} + id_.schedd;
    const std::uint32_t position = queue_for_job();
    // The scheduler advertises itself only while it asks for slots, so a missing ad means nothing.
    result_.notes = {"This is how its schedd's idle parallel jobs of now would have fared in the last cycle"};
    Queue& queue = result_.pool->queues[position];
    queue.requests.clear();
    JobOrder order;
    const auto add = [&](const classad::Ad& ad) {
      const JobAd each{ad, evaluator_};
      queue.requests.push_back({ad, each.integer(attr::kClusterId).value_or(0),
                                static_cast<std::int32_t>(each.integer(attr::kProcId).value_or(0)),
                                each.nodes(), each.nodes()});
      order.note(ad, evaluator_);
    };
    const auto own_request = [&] {
      return std::ranges::find_if(queue.requests,
                                  [&](const ResourceRequest& each) { return is_the_job(each); });
    };
    std::ranges::for_each(parallel_jobs_, add);
    if (own_request() == queue.requests.end()) add(*ad_);
    std::ignore = order.sort(queue.requests, evaluator_);

    ask_as_dedicated_scheduler(queue, *result_.pool, evaluator_, expressions_, pool_.arena);
    if (const cycle::UnseenJobs* unseen = find_unseen(result_.pool->unseen, id_)) {
      result_.instead = {unseen->reason, unseen->sentence};
    } else {
      result_.place = {position, static_cast<std::uint32_t>(own_request() - queue.requests.begin())};
    }
  }

  const cycle::JobId& id_;
  const std::optional<classad::Ad>& ad_;
  std::span<const classad::Ad> parallel_jobs_;
  const cycle::Snapshot& last_;
  const cycle::CycleSettings& settings_;
  Conversation& pool_;
  classad::ExprPool& expressions_;
  classad::Evaluator evaluator_;
  std::string submitter_;
  PlacedJob result_;
};

}  // namespace

PlacedJob place_job(const LookedUpJob& job, const cycle::Snapshot& last_cycle,
                    const cycle::CycleSettings& settings, Conversation& pool,
                    classad::ExprPool& expressions) {
  return JobPlacer{job, last_cycle, settings, pool, expressions}.run();
}

}  // namespace parley::pool
