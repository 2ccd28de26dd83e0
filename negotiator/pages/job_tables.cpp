#include "negotiator/pages/job_tables.hpp"

#include <algorithm>
#include <map>

#include "negotiator/html/table.hpp"

namespace parley::web {
namespace {

using Kind = Table::Kind;

/// The sums of the rows' jobs by one of their names, the largest first.
std::vector<std::pair<std::string_view, std::int64_t>> ranking(const IdleRows& rows,
                                                               std::string_view IdleRow::* name) {
  std::map<std::string_view, std::int64_t> sums;
  for (const IdleRow* row : rows) sums[row->*name] += row->jobs;
  std::vector<std::pair<std::string_view, std::int64_t>> ranked{sums.begin(), sums.end()};
  std::ranges::sort(ranked, {}, [](const auto& each) { return std::pair{-each.second, each.first}; });
  return ranked;
}

Link link_to_first(const IdleRow& row) {
  if (row.run == nullptr) return link_to_reason(row.code);
  return link_to(
      {std::string{row.schedd}, row.run->cluster, static_cast<std::int32_t>(row.run->first_job())});
}

Html ids_of(const IdleRow& row) {
  if (row.run == nullptr) return plain("unknown");
  const std::int64_t first = row.run->first_job();
  Html link = job_link(row.schedd, row.run->cluster, first);
  if (row.jobs == 1) return link;
  if (row.run->is_counted) return Html{"{} and alike", link};
  return Html{"{} to {}", link, job_link(row.schedd, row.run->cluster, first + row.jobs - 1)};
}

std::string cause_of(const IdleRow& row, const cycle::Report& report) {
  if (row.run != nullptr) return sentence_of(report.rejections[row.run->rejection]);
  return "the schedd advertises these jobs, but the cycle could not fetch them: " +
         report.schedd_faults.at(std::string{row.schedd});
}

std::string age_text(std::int64_t seconds) {
  if (seconds == 0) return "";
  if (seconds < 120) return fmt::format("{} s", seconds);
  if (seconds < 2 * kHour) return fmt::format("{} min", seconds / 60);
  return seconds < 2 * kDay ? fmt::format("{} h", seconds / kHour) : fmt::format("{} days", seconds / kDay);
}

Html with_schedd(std::string_view submitter, std::string_view schedd) {
  return Html{"{}{}", submitter_link(submitter),
              schedd.empty() ? Html{} : Html{" <span class='note'>at {}</span>", schedd}};
}

constexpr std::string_view kAlikeNote =
    "A schedd asks once for a run of alike jobs, and names only the first. The others may be of later "
    "clusters, and an id after the first is inferred from its number.";

}  // namespace

IdleRows idle_rows(const LastCycle& last, const Selection& selection) {
  IdleRows rows;
  for (const IdleRow& row : last.idle) {
    if (selection.has(row)) rows.push_back(&row);
  }
  return rows;
}

std::int64_t jobs_in(const IdleRows& rows) {
  std::int64_t jobs = 0;
  for (const IdleRow* row : rows) jobs += row->jobs;
  return jobs;
}

Html count_link(const LastCycle& last, const Link& link, std::int64_t count) {
  return last.lists_jobs ? link.around(count) : plain("unknown");
}

std::string_view none_text(const LastCycle& last) {
  return last.lists_jobs ? "The last cycle had none."
                         : "They are not known, because the database keeps no record of jobs.";
}

Html reason_table(const Visit& visit, const IdleRows& rows, const Selection& selection) {
  Table table{{{"Reason", Kind::text}, {"Jobs"}, {"", Kind::bar}}};
  const auto ranked = ranking(rows, &IdleRow::code);
  for (const auto& [code, jobs] : ranked) {
    const Link link =
        selection.is_everything() ? link_to_reason(code) : selection.link("jobs").with("reason", code);
    table.add_row({Html{"{} <code>{}</code>", link.around(meaning_of(code).value_or("")), code},
                   link.around(jobs),
                   bar_cell(static_cast<double>(jobs), static_cast<double>(ranked.front().second))});
  }
  return table.html(none_text(visit.last));
}

Html owner_table(const Visit& visit, const IdleRows& rows, const Selection& selection) {
  Table table{{{"Submitter", Kind::text}, {"Jobs"}, {"", Kind::bar}}};
  const auto ranked = ranking(rows, &IdleRow::submitter);
  const Excerpt excerpt = Excerpt::start_of(ranked.size(), selection.link("jobs"));
  for (const auto& [name, jobs] : excerpt.of(ranked)) {
    table.add_row({submitter_link(name), selection.link("jobs").with("submitter", name).around(jobs),
                   bar_cell(static_cast<double>(jobs), static_cast<double>(ranked.front().second))});
  }
  return Html{"{}{}", table.html(none_text(visit.last)), excerpt.links};
}

Html idle_table(const Visit& visit, const IdleRows& rows, const Excerpt& excerpt) {
  Table table{{{"Jobs", Kind::word}, {"Count"}, {"Age"}, {"Submitter", Kind::text}, {"Reason", Kind::text}}};
  bool has_alike = false;
  for (const IdleRow* row : excerpt.of(rows)) {
    has_alike |= row->run != nullptr && row->run->is_counted;
    table.add_row({ids_of(*row), link_to_first(*row).around(row->jobs),
                   plain(row->run != nullptr ? age_text(visit.report.waited_since(row->run->submitted)) : ""),
                   with_schedd(row->submitter, row->schedd),
                   Html{"{}: {}", code_link(row->code), cause_of(*row, visit.report)}});
  }
  return Html{"{}{}{}", table.html(none_text(visit.last)), excerpt.links,
              has_alike ? note(kAlikeNote) : Html{}};
}

Html idle_card(const Visit& visit, const IdleRows& rows, const Selection& selection) {
  return card(
      "Idle jobs",
      Html{"{}{}", reason_table(visit, rows, selection),
           rows.empty() ? Html{}
                        : idle_table(visit, rows, Excerpt::start_of(rows.size(), selection.link("jobs")))});
}

Html match_table(std::span<const MatchRow> rows, std::string_view if_empty) {
  Table table{{{"Job", Kind::word}, {"Time", Kind::word}, {"Submitter", Kind::text}, {"Slot", Kind::text}}};
  for (const MatchRow& row : rows) {
    Html slot = plain(row.slot);
    if (!row.partition.empty()) slot += Html{" in partition {}", partition_link(row.partition)};
    if (!row.preempts.empty()) slot += Html{", by preempting {}", submitter_link(row.preempts)};
    table.add_row(
        {Html{"{}{}", job_link(row.schedd, row.cluster, row.proc), row.is_counted ? " or alike" : ""},
         plain(time_text(row.time, "%b %d %H:%M:%S")), with_schedd(row.submitter, row.schedd), slot});
  }
  return table.html(if_empty);
}

}  // namespace parley::web
