#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "classad/formats/ad_file.hpp"
#include "negotiator/cycle/negotiate.hpp"
#include "negotiator/pool/files/granting_schedds.hpp"

namespace parley::test {

inline constexpr std::int64_t kNow = 1'800'000'000;

/// The inputs of a cycle, as the files would hold them.
struct PoolText {
  std::string config{};
  std::string slots{};
  std::string jobs{};
  std::string priorities{};
  bool plain_pslots = false;
  pool::GrantingSchedds grants{};
  std::string submitters{};  ///< If empty, their ads are made up from the jobs.
};

/// An ad of the long format, from attributes separated by "; ".
std::string ad(std::string_view attributes);
/// A free static slot of one core that takes anything. `more` adds or replaces attributes.
std::string slot(std::string_view name, std::string_view more = "");
std::string partitionable_slot(std::string_view name, int cores, std::string_view more = "");
std::string claimed_slot(std::string_view name, std::string_view user, std::string_view more = "");
/// A cluster of idle one-core jobs of `user`@example.org.
std::string jobs(int cluster, int count, std::string_view user, std::string_view more = "");
/// For `jobs`, to put them at another schedd.
std::string at_schedd(std::string_view schedd);
/// The ad of `user`@example.org from that schedd, with idle jobs.
std::string submitter(std::string_view user, std::string_view schedd, std::string_view more = "");

struct TestPool {
  explicit TestPool(const PoolText& text);

  [[nodiscard]] cycle::Outcome dry_run(match::MatcherFactory matcher = match::make_indexed_matcher) const;
  /// "12.0 slot1@node7" for each match.
  [[nodiscard]] std::vector<std::string> pairs(const cycle::Outcome& outcome) const;
  [[nodiscard]] std::vector<std::string> pairs() const { return pairs(dry_run()); }

  /// How many jobs of each cluster are matched.
  [[nodiscard]] std::map<std::int64_t, int> matches_by_cluster() const;
  /// How many idle jobs have each sentence.
  [[nodiscard]] std::map<std::string, std::uint64_t> idle_by_sentence() const;

  classad::ExprPool expressions;
  classad::Arena arena;
  cycle::CycleSettings settings;
  classad::AdFile slot_file;
  classad::AdFile job_file;
  classad::AdFile submitter_file;
  accounting::Ledger ledger;
  cycle::Snapshot snapshot;
};

}  // namespace parley::test
