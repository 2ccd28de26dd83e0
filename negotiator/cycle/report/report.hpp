#pragma once

#include <array>
#include <map>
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
    std::int64_t autocluster = -1;  ///< The schedd's number for it.
    std::size_t rejection = 0;
    bool is_counted = false;       ///< The request stands for several jobs.
    std::int64_t jobs_before = 0;  ///< How many of those come before these.
    std::int64_t jobs = 1;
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

  std::int64_t now = 0;
  std::vector<Match> matches{};
  std::vector<Claim> claims{};  ///< Of a live pool only.
  std::array<std::uint64_t, kReasons> idle_by_reason{};
  std::vector<accounting::GroupFigures> groups{};
  std::vector<SubmitterFigures> submitter_figures{};
  std::vector<Reservation> reservations{};
  PolicyNames policy{};
  std::size_t slots = 0;
  std::size_t candidate_slots = 0;
  std::size_t submitters = 0;  ///< Those with idle jobs.
  std::size_t schedds = 0;
  std::size_t idle_jobs = 0;
  std::vector<Rejection> rejections{};
  std::vector<Idle> idle{};
  std::map<std::string, std::string> schedd_addresses{};  ///< Of a live pool only; by name.
  std::size_t request_classes = 0;
  std::string divisive_attribute{};
  std::vector<std::string> warnings{};
  Seconds seconds{};
  std::vector<Phase> phases{};  ///< The same time, more finely.
  classad::Arena texts{};
};

[[nodiscard]] Report make_report(const Snapshot& pool, const CycleSettings& settings, const Outcome& outcome);

/// What `parley cycle --json` prints, with a final line end.
[[nodiscard]] std::string to_json(const Report& report);

}  // namespace parley::cycle
