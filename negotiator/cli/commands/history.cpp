#include <fmt/format.h>

#include "accounting/store/store.hpp"
#include "config/partitions.hpp"
#include "negotiator/ads/slot_ad.hpp"
#include "negotiator/cli/commands/commands.hpp"
#include "negotiator/cli/commands/past_words.hpp"
#include "negotiator/cli/database_option.hpp"
#include "negotiator/cli/date_option.hpp"
#include "negotiator/cli/json_output.hpp"
#include "negotiator/cli/table.hpp"

namespace parley::cli {
namespace {

using accounting::MatchFilter;
using accounting::PastMatch;

MatchFilter match_filter(const Arguments& arguments) {
  const auto [since, until] = period_option(arguments);
  MatchFilter filter{since, until, arguments.value("submitter"), arguments.value("group")};
  if (const auto slot = arguments.value("slot")) filter.slot = {*slot, parent_name(*slot)};
  if (const auto job = arguments.value("job")) filter.job = job_filter(*job);
  filter.partition = arguments.value("partition");
  return filter;
}

/// The record may be larger than memory, and a slow reader must not hold the database, so it is read in
/// pages.
void for_each_match(const accounting::Store& store, MatchFilter filter, const auto& visit) {
  constexpr std::size_t kPage = 20'000;
  for (;;) {
    const accounting::MatchPage page = store.matches(filter, kPage);
    for (const PastMatch& match : page.matches) visit(match);
    if (!page.next_since) return;
    filter.since = *page.next_since;
  }
}

std::vector<std::string> coverage_notes(const accounting::Coverage& coverage, const Arguments& arguments,
                                        const MatchFilter& filter) {
  if (!coverage.first_time) return {std::string{kNoRecord}};
  std::vector<std::string> notes;
  if ((arguments.has("since") ? filter.since : filter.until - 1) < *coverage.first_time) {
    notes.push_back(record_begins(*coverage.first_time));
  } else if (!coverage.has_cycles) {
    notes.emplace_back("no cycle is recorded in that period");
  }
  if (coverage.lost_cycles > 0) {
    notes.push_back(
        fmt::format("the record lacks cycles that ran while the database could not be written, "
                    "{} in all",
                    coverage.lost_cycles));
  }
  return notes;
}

/// What the matches that were found leave to be said.
class Findings {
 public:
  explicit Findings(const MatchFilter& filter) : filter_{filter} {}

  void add(const PastMatch& match) {
    ++count_;
    has_inferred_ |= accounting::is_inferred(match.job.proc, match.job.named);
    has_parent_ |= filter_.slot && filter_.slot->name.find('@') != std::string::npos &&
                   ascii::istarts_with(match.slot, filter_.slot->parent) && !filter_.slot->parent.empty();
  }

  [[nodiscard]] std::size_t count() const { return count_; }

  void add_notes(std::vector<std::string>& notes) const {
    if (has_inferred_) {
      notes.emplace_back(
          "some jobs are inferred. A schedd asks once for a run of like jobs, names only the first, and "
          "chooses itself which job gets each match. The others are numbered on from that first job");
    }
    if (has_parent_) {
      notes.push_back(
          fmt::format("a match names the partitionable slot, and not the dynamic slot that it "
                      "becomes, so all matches of {} are shown",
                      filter_.slot->parent));
    }
    if (count_ == 0 && filter_.partition)
      notes.push_back(
          fmt::format("if '{}' is mistyped, parley groups shows the partitions' names", *filter_.partition));
    if (count_ == 0 && filter_.job) {
      notes.emplace_back(
          "in a live pool a job can also start on a claim that its schedd already has, or on a match for a "
          "like job of an earlier cluster; --submitter shows those matches");
    }
  }

 private:
  const MatchFilter& filter_;
  std::size_t count_ = 0;
  bool has_inferred_ = false;
  bool has_parent_ = false;
};

std::string json_text(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// Quotes a text only if it differs from the one before, as few in a column do.
class QuotedColumn {
 public:
  const std::string& operator()(const std::string& text) {
    if (text != text_) quoted_ = json_text(text_ = text);
    return quoted_;
  }

 private:
  std::string text_;
  std::string quoted_ = R"("")";
};

class JsonLister {
 public:
  JsonLister() { fmt::print("{{\n  \"matches\": ["); }

  void add(const PastMatch& match) {
    const auto& [time, queue, cluster, proc, named] = match.job;
    fmt::print(R"({}    {{"time": {}, "job": "{}.{}")", std::exchange(separator_, ",\n"), time, cluster,
               named.value_or(proc));
    if (named) fmt::print(R"(, "probable_job": "{}.{}")", cluster, proc);
    fmt::print(
        R"(, "partition": {})",
        partition_(match.partition.empty() ? std::string{config::kDefaultPartition} : match.partition));
    if (!queue.schedd.empty()) fmt::print(R"(, "schedd": {})", schedd_(queue.schedd));
    fmt::print(
        R"(, "submitter": {}, "group": {}, "priority": {}, "slot": {}, "preempts": {}, "victims": {}}})",
        submitter_(queue.submitter), group_(queue.group), queue.priority, slot_(match.slot),
        match.preempts.empty() ? "null" : json_text(match.preempts),
        match.victims.empty() ? "[]" : json_text(match.victims));
  }

  static void finish(std::size_t count, const std::vector<std::string>& notes) {
    fmt::print("{}],\n  \"notes\": {}\n}}\n", count > 0 ? "\n  " : "", json_text(notes));
  }

 private:
  std::string_view separator_ = "\n";
  QuotedColumn partition_, schedd_, submitter_, group_, slot_;
};

/// Lists matches under their cycle and their submitter.
class TextLister {
 public:
  void add(const PastMatch& match) {
    const auto& [time, queue, cluster, proc, named] = match.job;
    const bool is_new_cycle = match.cycle != cycle_;
    if (is_new_cycle) fmt::print("{}{}\n", cycle_ == 0 ? "" : "\n", time_text(time));
    if (is_new_cycle || queue.submitter != queue_.submitter || queue.schedd != queue_.schedd) {
      fmt::print("{}", paragraph("  ", fmt::format("{}, priority {}, group {}{}{}", queue.submitter,
                                                   number_text(queue.priority), queue.group,
                                                   queue.schedd.empty() ? "" : ", at ", queue.schedd)));
      queue_ = queue;
    }
    cycle_ = match.cycle;
    const std::string job =
        fmt::format("{}.{}{}", cluster, proc, accounting::is_inferred(proc, named) ? " (inferred)" : "");
    fmt::print("{}", paragraph(fmt::format("    {} got ", job), place_text(match) + preemption_text(match)));
  }

  static void finish(std::size_t count, const std::vector<std::string>& notes) {
    if (count == 0) fmt::print("No such match is recorded.\n");
    for (const std::string& note : notes) fmt::print("\n{}", paragraph("Note: ", note + "."));
  }

 private:
  std::int64_t cycle_ = 0;
  accounting::CycleHistory::Queue queue_;
};

template <typename Lister>
void list_matches(const Arguments& arguments) {
  const MatchFilter filter = match_filter(arguments);
  const auto store = accounting::Store::open_for_reading(database_path(arguments));
  const accounting::Coverage coverage = store.coverage(filter.since, filter.until);
  std::vector<std::string> notes = coverage_notes(coverage, arguments, filter);
  Lister lister;
  Findings findings{filter};
  if (coverage.has_cycles) {
    for_each_match(store, filter, [&](const PastMatch& match) {
      lister.add(match);
      findings.add(match);
    });
    findings.add_notes(notes);
  }
  Lister::finish(findings.count(), notes);
}

int run_history(const Arguments& arguments) {
  arguments.has("json") ? list_matches<JsonLister>(arguments) : list_matches<TextLister>(arguments);
  return 0;
}

}  // namespace

Command history_command() {
  return {.name = "history",
          .operands = "",
          .summary = "List the matches that were made, oldest first",
          .options = {kDatabaseOption,
                      kConfigOption,
                      kLocalNameOption,
                      kSinceOption,
                      kUntilOption,
                      {"submitter", "NAME", "Only this submitter's"},
                      {"group", "NAME", "Only those of this group and its subgroups"},
                      {"slot", "NAME", "Only those on this slot or machine"},
                      {"partition", "NAME", "Only those in this partition"},
                      {"job", "JOB", "Only those of this job or cluster"},
                      {"json", "", "Print JSON"}},
          .run = run_history};
}

}  // namespace parley::cli
