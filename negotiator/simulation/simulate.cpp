#include "negotiator/simulation/simulate.hpp"

#include <algorithm>

#include "accounting/ledger/apply_cycle.hpp"
#include "negotiator/pool/run_cycle.hpp"
#include "negotiator/simulation/simulated_pool.hpp"
#include "negotiator/simulation/unfit_jobs.hpp"

namespace parley::simulation {
namespace {

/// A ledger in memory, which cycles change as they change a database.
class SimulatedAccounts final : public pool::Accounts {
 public:
  explicit SimulatedAccounts(std::span<const accounting::PriorityOverride> accounts) {
    for (const accounting::PriorityOverride& each : accounts) {
      const accounting::PriorityOverride lasting{
          .submitter = each.submitter, .factor = each.factor, .ceiling = each.ceiling, .floor = each.floor};
      accounting::apply(ledger_, {&lasting, 1});
    }
  }

  [[nodiscard]] accounting::Ledger begin_cycle(std::int64_t now,
                                               const cycle::CycleSettings& settings) override {
    age(ledger_, now, settings.priorities);
    return ledger_;
  }
  void end_cycle(accounting::CycleRecord record, const cycle::CycleSettings& settings) override {
    apply_cycle(ledger_, record, settings.groups, settings.priorities);
    quotas.resize(record.groups.size());
    std::ranges::transform(record.groups, quotas.begin(), &accounting::GroupFigures::quota);
  }

  std::vector<double> quotas;  ///< In the latest cycle.

 private:
  accounting::Ledger ledger_;
};

/// Moves the clock from one event to the next. Within a second, jobs are submitted, then jobs end, and then
/// the negotiator runs.
class Replay {
 public:
  Replay(const Machines& machines, const Workload& workload, const Model& model,
         std::span<const accounting::PriorityOverride> accounts)
      : workload_{workload},
        model_{model},
        first_{workload.jobs.front().submitted},
        unfit_{machines, workload, model},
        clock_{model.settings, first_},
        pool_{machines, workload, model, clock_},
        accounts_{accounts},
        last_finish_{workload.jobs.back().submitted},
        last_claim_{last_finish_},
        longest_job_{std::ranges::max(workload.jobs, {}, &Job::seconds).seconds},
        depends_on_time_{std::ranges::any_of(workload.jobs,
                                             [&](const Job& job) { return unfit_.depends_on_time(job); })} {}

  Run run(std::atomic<std::size_t>& jobs_done) && {
    for (std::size_t finished = 0; has_work();) {
      const std::int64_t change = std::min(next_submission(), pool_.next_change().value_or(INT64_MAX));
      if (is_settled_) pass_cycles_before(change);
      const std::int64_t now = std::max(clock_.now(), std::min(change, next_cycle()));
      if (is_stuck(now)) break;
      if (pool_.next_change()) last_claim_ = std::max(last_claim_, now);
      clock_.set(now);
      is_settled_ = false;
      submit_jobs();
      pool_.catch_up();
      if (next_cycle() <= now) run_cycle();
      if (pool_.finished_jobs() == finished) continue;
      jobs_done += pool_.finished_jobs() - finished;
      finished = pool_.finished_jobs();
      last_finish_ = std::max(last_finish_, now);
    }
    run_.matched_starts = pool_.matched_starts();
    run_.stays = std::move(pool_).close();
    run_.quotas = std::move(accounts_.quotas);
    note_unfinished_jobs();
    return std::move(run_);
  }

 private:
  [[nodiscard]] bool has_work() const {
    return submitted_ < workload_.jobs.size() || pool_.any_job_is_idle() || pool_.next_change();
  }
  [[nodiscard]] std::int64_t next_submission() const {
    return submitted_ < workload_.jobs.size() ? workload_.jobs[JobIndex{submitted_}].submitted : INT64_MAX;
  }
  [[nodiscard]] std::int64_t next_cycle() const {
    const auto due = schedule_.next(model_.intervals).value().time_since_epoch();
    return first_ + std::chrono::duration_cast<std::chrono::seconds>(due).count();
  }

  /// Whether the jobs that are left keep evicting each other, or cannot start even in the empty pool.
  [[nodiscard]] bool is_stuck(std::int64_t now) const {
    constexpr std::int64_t kDay = 86'400;
    constexpr std::int64_t kFruitlessCycles = 100;
    const auto [interval, min_interval, cycle_delay] = model_.intervals;
    // A slot may open only once a week.
    const std::int64_t patience =
        (kFruitlessCycles * std::max({interval, min_interval, cycle_delay}).count()) +
        (depends_on_time_ ? 7 * kDay : 0);
    return now > last_finish_ + longest_job_ + kDay + patience ||
           (!pool_.next_change() && now > last_claim_ + patience) || now > first_ + (2 * kMaxSeconds);
  }

  void submit_jobs() {
    for (; next_submission() <= clock_.now(); ++submitted_) {
      // A job that ran on a machine which has gone would otherwise make demand until the end.
      const Job& job = workload_.jobs[JobIndex{submitted_}];
      if (!unfit_.contains(job) || unfit_.depends_on_time(job)) pool_.submit(JobIndex{submitted_});
      schedule_.request_cycle();
    }
  }

  void note_cycle_at(std::int64_t time) {
    last_cycle_ = time;
    const pool::Schedule::Time point{std::chrono::seconds{time - first_}};
    schedule_.started(point);
    schedule_.finished(point);
  }

  void run_cycle() {
    constexpr std::size_t kMaxWarnings = 10;
    is_settled_ = !pool_.any_job_is_idle();
    note_cycle_at(clock_.now());
    ++run_.cycles;
    for (std::string& warning : run_bare_cycle(pool_, accounts_, model_.settings)) {
      if (run_.warnings.size() < kMaxWarnings) run_.warnings.insert(std::move(warning));
    }
    pool_.use_matches();
  }

  // They would only age the priorities, which the next one does for the whole time.
  void pass_cycles_before(std::int64_t time) {
    const std::int64_t period = next_cycle() - last_cycle_;
    note_cycle_at(last_cycle_ + ((time - 1 - last_cycle_) / period * period));
  }

  void note_unfinished_jobs() {
    IndexedVector<JobIndex, std::optional<Cause>> causes(workload_.jobs.size(), Cause::never_started);
    for (const Stay& stay : run_.stays)
      causes[stay.job] = stay.is_cut_short ? std::optional{Cause::kept_losing_its_slot} : std::nullopt;
    for (const JobIndex index : causes.indexes()) {
      if (!causes[index]) continue;
      const Job& job = workload_.jobs[index];
      if (causes[index] == Cause::never_started && unfit_.contains(job)) causes[index] = Cause::fits_no_slot;
      run_.unfinished[*causes[index]].add(workload_.name_of(job));
    }
  }

  const Workload& workload_;
  const Model& model_;
  std::int64_t first_;
  UnfitJobs unfit_;
  Clock clock_;
  SimulatedPool pool_;
  SimulatedAccounts accounts_;
  pool::Schedule schedule_;
  std::size_t submitted_ = 0;
  std::int64_t last_cycle_ = 0;
  bool is_settled_ = false;  ///< The latest cycle saw no idle job, and nothing has happened since.
  // Neither is earlier than the last submission.
  std::int64_t last_finish_;
  std::int64_t last_claim_;
  std::int64_t longest_job_;
  bool depends_on_time_;
  Run run_;
};

}  // namespace

Run simulate(const Machines& machines, const Workload& workload, const Model& model,
             std::span<const accounting::PriorityOverride> accounts, std::atomic<std::size_t>& jobs_done) {
  return Replay{machines, workload, model, accounts}.run(jobs_done);
}

}  // namespace parley::simulation
