#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "accounting/ledger/cycle_record.hpp"
#include "accounting/store/store.hpp"
#include "negotiator/cycle/report/report.hpp"
#include "negotiator/pages/branches.hpp"

namespace parley::web {

inline constexpr std::int64_t kHour = 3600;
inline constexpr std::int64_t kDay = 24 * kHour;

/// Idle jobs of one submitter, schedd and reason.
struct IdleRow {
  std::string_view schedd;
  std::string_view submitter;
  accounting::GroupId group;
  std::string_view code;
  std::int64_t jobs;
  const cycle::Report::Idle* run = nullptr;  ///< Null if their schedd failed, and so named none.
};

struct SubmitterRow {
  accounting::GroupId group = accounting::kRoot;
  double priority = 0;
  std::optional<double> share{};  ///< In slot weight.
  double in_use = 0;
  std::int64_t idle_jobs = 0;
  std::int64_t matches = 0;
  double last_day = 0;  ///< In weight-hours.
};

/// Where the pages find what a report lacks.
struct Surroundings {
  std::filesystem::path database{};
  accounting::GroupTree groups{};
  std::int64_t cycle_interval = 0;
};

/// The last cycle that succeeded, arranged for the pages. It is made when someone first looks.
struct LastCycle {
  /// Without a report it takes the last cycle of the database, if there is one.
  LastCycle(std::shared_ptr<const cycle::Report> latest, const Surroundings& surroundings);

  [[nodiscard]] std::optional<accounting::GroupId> find_group(std::string_view name) const;
  /// Whether `inner` is `outer` or lies below it.
  [[nodiscard]] bool contains(accounting::GroupId outer, accounting::GroupId inner) const;
  [[nodiscard]] const std::string& name_of(accounting::GroupId group) const {
    return report->groups[group].name;
  }

  std::shared_ptr<const cycle::Report> report;  ///< Null if there is no cycle to show.
  std::vector<Branch> branches;
  std::vector<IdleRow> idle;
  std::int64_t left_idle = 0;
  bool is_stored = false;  ///< It comes from the database, which has less than a report.
  bool lists_jobs = true;  ///< False for a stored cycle whose jobs and matches were not recorded.
  std::map<std::string, SubmitterRow, std::less<>> submitters;  ///< All that have an account.
  std::vector<accounting::StoredCycle> charted;  ///< Some of the kept cycles, in order of time.
  std::vector<accounting::Gap> gaps;             ///< Between the kept cycles.
  std::string failure;                           ///< Why the database could not be read.

 private:
  void arrange_report();
  void read_accounts(const accounting::Store& store, const accounting::GroupTree& groups);

  std::map<std::string_view, accounting::GroupId, ascii::ILess> group_ids_;
};

/// The pauses between cycles that are far longer than both the configured and the usual one.
[[nodiscard]] std::vector<accounting::Gap> find_gaps(std::span<const std::int64_t> times,
                                                     std::int64_t interval);

}  // namespace parley::web
