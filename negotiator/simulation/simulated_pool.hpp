#pragma once

#include <map>
#include <optional>
#include <vector>

#include "negotiator/pool/pool_source.hpp"
#include "negotiator/simulation/collector.hpp"
#include "negotiator/simulation/schedds.hpp"

namespace parley::simulation {

/// A pool whose schedds start jobs at once, and in which nothing fails. Its caller sets the clock.
class SimulatedPool final : public pool::PoolSource {
 public:
  SimulatedPool(const Machines& machines, const Workload& workload, const Model& model, Clock& clock);

  void submit(JobIndex job) { schedds_.make_idle(job); }
  [[nodiscard]] bool any_job_is_idle() const { return schedds_.any_idle(); }
  /// When a job or a claim next ends; nothing if there is no claim.
  [[nodiscard]] std::optional<std::int64_t> next_change() const;
  /// Makes the changes that are due by now.
  void catch_up();

  [[nodiscard]] const cycle::Snapshot& fetch(const cycle::CycleSettings& settings,
                                             pool::Stopwatch& watch) override;
  /// Only keeps the plan, since the cycle still reads the ads.
  [[nodiscard]] cycle::Delivered deliver(const cycle::Plan& plan, pool::Stopwatch& watch) override;
  void add_to(cycle::Report& /*report*/, const cycle::Outcome& /*outcome*/) override {}
  /// Does what the schedds do with that plan.
  void use_matches();

  [[nodiscard]] std::size_t finished_jobs() const { return finished_jobs_; }
  /// How many starts had a match of their own.
  [[nodiscard]] std::size_t matched_starts() const { return matched_starts_; }
  /// Evicts the jobs that still run, and gives all stays in the order of their starts.
  [[nodiscard]] std::vector<Stay> close() &&;

 private:
  /// A match that has reached its schedd.
  struct Matched {
    JobIndex job;
    MachineIndex machine;
    ClaimTerms terms;
    std::vector<ClaimIndex> victims{};
    bool takes_victims_slot = false;    ///< As it is, and not through its parent.
    cycle::PendingClaim pending{};      ///< What counts against limits while it waits for victims.
    std::optional<double> max_cores{};  ///< What its grant has room for.
  };

  using ClaimsByTime = std::multimap<std::int64_t, ClaimIndex>;
  struct Running {
    std::size_t stay;
    ClaimsByTime::iterator end;
  };

  [[nodiscard]] std::vector<Matched> matches_of_plan();
  [[nodiscard]] std::int64_t when_free(std::span<const ClaimIndex> victims) const;
  bool claim_for(const Matched& match);
  void use_leftovers(std::vector<Matched> matches);
  void start(JobIndex job, MachineIndex machine, match::Amounts amounts, ClaimTerms terms);
  void activate(ClaimIndex claim, JobIndex job);
  void end_job(ClaimIndex claim);
  void evict(ClaimIndex claim);
  void release(ClaimIndex claim);
  [[nodiscard]] bool has_limits(const classad::Ad& job, const classad::Ad& slot, std::string_view limits);
  [[nodiscard]] const classad::Ad& ad_of(JobIndex job) const {
    return workload_.kinds[workload_.jobs[job].kind].ad;
  }

  const Workload& workload_;
  const Model& model_;
  Clock& clock_;
  Schedds schedds_;
  Startds startds_;
  Collector collector_;
  pool::SlotLines slot_lines_;
  cycle::Snapshot snapshot_;
  cycle::Plan plan_;

  std::vector<Stay> stays_;
  std::map<ClaimIndex, Running> running_;
  // What is to come, by its time.
  ClaimsByTime ends_;
  ClaimsByTime releases_;
  std::multimap<std::int64_t, Matched> awaiting_victims_;
  std::size_t finished_jobs_ = 0;
  std::size_t matched_starts_ = 0;
};

}  // namespace parley::simulation
