#pragma once

#include <vector>

#include "negotiator/pages/parts.hpp"
#include "negotiator/pages/selection.hpp"
#include "negotiator/pages/visit.hpp"

namespace parley::web {

using IdleRows = std::vector<const IdleRow*>;

[[nodiscard]] IdleRows idle_rows(const LastCycle& last, const Selection& selection);
[[nodiscard]] std::int64_t jobs_in(const IdleRows& rows);

/// How many of the rows' jobs each reason holds. The counts lead to those jobs within the selection.
[[nodiscard]] Html reason_table(const Visit& visit, const IdleRows& rows, const Selection& selection);
/// The same for each submitter.
[[nodiscard]] Html owner_table(const Visit& visit, const IdleRows& rows, const Selection& selection);
/// The jobs with their ids, and why they wait.
[[nodiscard]] Html idle_table(const Visit& visit, const IdleRows& rows, const Excerpt& excerpt);
/// The table of reasons and the first few jobs, for the page of a group, a submitter or a partition.
[[nodiscard]] Html idle_card(const Visit& visit, const IdleRows& rows, const Selection& selection);

/// Whose job got which slot.
struct MatchRow {
  std::int64_t time;
  std::string_view schedd;
  std::int64_t cluster;
  std::int64_t proc;
  bool is_counted;  ///< The match was for one of several alike jobs, and `proc` is that of the first.
  std::string_view submitter;
  std::string_view slot;
  std::string_view partition;
  std::string_view preempts;
};

[[nodiscard]] Html match_table(std::span<const MatchRow> rows, std::string_view if_empty);

/// A count of the last cycle's jobs or matches, if the lists have them.
[[nodiscard]] Html count_link(const LastCycle& last, const Link& link, std::int64_t count);
/// What to say in place of an empty list of the last cycle's jobs or matches.
[[nodiscard]] std::string_view none_text(const LastCycle& last);

}  // namespace parley::web
