#pragma once

#include <array>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "negotiator/cycle/model/cycle_settings.hpp"
#include "negotiator/cycle/model/outcome.hpp"
#include "negotiator/cycle/model/snapshot.hpp"

namespace parley::cycle {

/// An outcome in names, which outlives the ads. The views point into `texts`.
struct Report {
  struct Match {
    std::int64_t cluster = 0;
    std::int32_t proc = 0;
    std::string_view submitter{};
    std::string_view schedd{};  ///< Empty if unknown.
    std::string_view group{};
    std::string_view slot{};
    std::string_view preempts{};              ///< Empty for nobody.
    std::vector<std::string_view> victims{};  ///< The slots whose jobs are displaced, by name.
    bool is_counted = false;    ///< The request stands for several jobs, and is named after the first.
    std::string_view startd{};  ///< Its address; empty if unknown.
    /// Of the claim that is displaced, if that is on `slot` itself.
    std::string_view remote_user{};
    std::string_view partition{};  ///< Empty in a pool without any.
    std::int64_t submitted = 0;    ///< As JobAd::submitted() gives it.
  };
  /// A slot that is charged to a submitter.
  struct Claim {
    std::string_view submitter{};
    std::string_view slot{};
    std::int64_t start_time = 0;
  };
  /// Jobs of one cluster that stay idle for one reason. Of a live pool's counted request, the first job.
  struct Idle {
    std::string_view schedd{};
    std::string_view submitter{};
    std::int64_t cluster = 0;
    std::int32_t first_proc = 0;
    std::int32_t last_proc = 0;
    std::size_t rejection = 0;
    bool is_counted = false;       ///< The request stands for several jobs.
    std::int64_t jobs_before = 0;  ///< How many of those come before these.
    std::int64_t jobs = 1;
    accounting::GroupId group = accounting::kRoot;
    std::int64_t submitted = 0;  ///< As JobAd::submitted() gives it.

    /// The ProcId of the first of these jobs. Within a counted request it is inferred.
    [[nodiscard]] std::int64_t first_job() const { return first_proc + jobs_before; }
  };
  /// The idle jobs that a submitter advertises, and that its schedd failed to hand over.
  struct Unasked {
    std::string schedd{};
    std::string submitter{};
    accounting::GroupId group = accounting::kRoot;
    std::int64_t jobs = 0;
  };
  struct Seconds {
    double read = 0;
    double negotiate = 0;
    double commit = 0;
  };

  struct PolicyNames {
    std::int64_t version = 0;
    std::string_view fair_share{};
    std::string_view preemption{};
  };
  struct Phase {
    std::string_view name;
    double seconds;
  };
  struct Time {
    double seconds = 0;
    double cpu_seconds = 0;  ///< Of the whole process, with all its threads.
  };
  /// The cycle's time under the names of HTCondor's LastNegotiationCycle* attributes. The phases add up to
  /// the whole.
  struct HtcondorPhases {
    Time phase1{};  ///< Fetching the ads from the collector.
    Time phase2{};  ///< Accounting: reading the priorities, indexing the slots and storing the usage.
    /// Sorting the submitters. Always 0: Parley sorts them as it decides, when it reads no clock, so that
    /// time is in phase 4.
    Time phase3{};
    Time phase4{};    ///< Negotiating: fetching the requests, matching, giving reasons and delivering.
    Time prefetch{};  ///< The part of phase 4 that fetched the requests.
  };
  /// The conversations with a live pool's schedds that came to no good end.
  struct Failures {
    /// SubmittersFailed, by name: the schedd could not be reached, hung up, or left one call unanswered.
    std::set<std::string> submitters_failed{};
    /// SubmittersOutOfTime, by name: NEGOTIATOR_MAX_TIME_PER_SUBMITTER ran out.
    std::set<std::string> submitters_out_of_time{};
    /// ScheddsOutOfTime, by name: the schedd's time for this cycle ran out, or it is passed over because it
    /// was late before and has not answered since.
    std::set<std::string> schedds_out_of_time{};
  };

  std::int64_t now = 0;
  std::vector<Match> matches{};
  std::vector<Claim> claims{};  ///< Of a live pool only.
  std::array<std::uint64_t, kReasons> idle_by_reason{};
  std::vector<accounting::GroupFigures> groups{};
  std::vector<accounting::PartitionFigures> partitions{};
  std::vector<SubmitterFigures> submitter_figures{};
  std::vector<Reservation> reservations{};
  PolicyNames policy{};
  std::size_t slots = 0;
  /// TrimmedSlots: how many of `slots` are left once those that cannot be matched are set aside.
  std::size_t trimmed_slots = 0;
  std::size_t candidate_slots = 0;  ///< Those of them that have a claim id to hand out.
  std::size_t submitters = 0;       ///< Those with idle jobs.
  std::size_t schedds = 0;
  std::size_t idle_jobs = 0;
  std::vector<Rejection> rejections{};
  std::vector<Idle> idle{};
  std::vector<Unasked> unasked{};
  /// Every schedd by name, with why the cycle could not finish with it. That text is empty if all went well.
  std::map<std::string, std::string> schedd_faults{};
  std::vector<PassedLimit> passed_limits{};
  std::map<std::string, std::string> schedd_addresses{};  ///< Of a live pool only; by name.
  std::string how_fetched{};  ///< Of a large live pool only: which of its slots were fetched, in words.
  std::size_t request_classes = 0;
  std::string divisive_attribute{};
  std::vector<std::string> warnings{};
  Seconds seconds{};
  std::vector<Phase> phases{};  ///< The same time, more finely.
  HtcondorPhases htcondor_phases{};
  SharingTally sharing{};  ///< SlotShareIter, Pies, PieSpins and SubmittersShareLimit.
  Failures failures{};
  /// For ConcurrencyLimit_<name>: the units that claims, pending matches and this cycle's delivered matches
  /// take of each limit. Names are in lower case, and may have a dot. A limit that nothing takes is absent.
  std::map<std::string, double> concurrency_use{};
  classad::Arena texts{};

  /// The seconds since a job was submitted; 0 if that time is unknown.
  [[nodiscard]] std::int64_t waited_since(std::int64_t submitted) const {
    return submitted > 0 && submitted < now ? now - submitted : 0;
  }
};

// The page and the metrics list the jobs of Report::Unasked under this, as if it were a reason. It is not a
// Reason, because the cycle never saw those jobs.
inline constexpr std::string_view kUnaskedCode = "schedd_failed";
inline constexpr std::string_view kUnaskedMeaning = "Their schedd did not answer the negotiator";

[[nodiscard]] Report make_report(const Snapshot& pool, const CycleSettings& settings, const Outcome& outcome);

/// What `parley cycle --json` prints, with a final line end.
[[nodiscard]] std::string to_json(const Report& report);

}  // namespace parley::cycle
