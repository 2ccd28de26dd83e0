#include <fmt/core.h>

#include <array>
#include <map>
#include <tuple>

#include "negotiator/cli/change.hpp"
#include "negotiator/cli/change_notes.hpp"
#include "negotiator/cli/commands/commands.hpp"
#include "negotiator/cli/cycle_inputs.hpp"
#include "negotiator/cli/json_output.hpp"
#include "negotiator/cli/load_configuration.hpp"
#include "negotiator/cli/table.hpp"
#include "negotiator/cycle/negotiate.hpp"

namespace parley::cli {
namespace {

enum Side : std::uint8_t { kBefore, kAfter };

/// Some figures of each group, submitter or reason, under both settings.
class Comparison {
 public:
  struct Figure {
    std::string_view key;
    std::string_view heading;
  };
  using Values = std::vector<double>;

  Comparison(std::string_view subject, std::vector<Figure> figures)
      : subject_{subject}, figures_{std::move(figures)} {}

  /// In the order of the figures, and 0 at first.
  Values& of(std::string_view name, Side side) {
    Values& values = rows_[std::string{name}].at(side);
    values.resize(figures_.size());
    return values;
  }

  /// The rows that differ; empty if none does.
  [[nodiscard]] std::string text() const {
    std::vector<Table::Column> columns{{subject_, Table::Align::left}};
    for (const Figure& figure : figures_) columns.push_back({figure.heading});
    Table table{columns};
    bool any = false;
    for (const auto& [name, sides] : rows_) {
      if (sides[kBefore] == sides[kAfter]) continue;
      std::vector<std::string> cells{name};
      for (std::size_t i = 0; i < figures_.size(); ++i) {
        const auto cell = [&](const Values& values) { return values.empty() ? "-" : number_text(values[i]); };
        const std::string before = cell(sides[kBefore]);
        const std::string after = cell(sides[kAfter]);
        cells.push_back(before == after ? before : fmt::format("{} → {}", before, after));
      }
      table.add_row(std::move(cells));
      any = true;
    }
    return any ? "\n" + table.text() : "";
  }

  [[nodiscard]] Json json() const {
    const auto object = [&](const Values& values) {
      Json figures;
      for (std::size_t i = 0; i < values.size(); ++i) figures[std::string{figures_[i].key}] = values[i];
      return figures;
    };
    Json rows = Json::array();
    for (const auto& [name, sides] : rows_) {
      rows.push_back({{"name", name},
                      {"changed", sides[kBefore] != sides[kAfter]},
                      {"before", object(sides[kBefore])},
                      {"after", object(sides[kAfter])}});
    }
    return rows;
  }

 private:
  std::string_view subject_;
  std::vector<Figure> figures_;
  std::map<std::string, std::array<Values, 2>> rows_;  ///< A side is empty where the row does not exist.
};

Comparison comparison_of_groups(std::string_view subject) {
  return {subject,
          {{"quota", "Quota"},
           {"allocated", "Allocated"},
           {"in_use", "In use"},
           {"matches", "Matches"},
           {"order", "Order"}}};
}

Comparison::Values values_of(const accounting::GroupFigures& group) {
  return {group.quota, group.allocated, group.in_use, static_cast<double>(group.matches),
          static_cast<double>(group.place + 1)};
}

/// The same pool negotiated under two settings.
class Trial {
 public:
  void run(Side side, OfflinePool& offline, const cycle::CycleSettings& settings) {
    side_ = side;
    const auto [snapshot, ledger] = offline.under(settings);
    const cycle::Outcome outcome = dry_run(snapshot, settings, ledger);
    record(snapshot, outcome);
    shows_shares_ |= settings.policies.written_version > 0;
    if (side == kBefore) return;
    for (const std::string& warning : outcome.warnings) warn(warning);
  }

  void print(const std::vector<std::string>& notes, bool json) const {
    const std::size_t before = placements_[kBefore].size();
    const std::size_t after = placements_[kAfter].size();
    const auto moved = std::ranges::count_if(placements_[kAfter], [&](const auto& placement) {
      const auto former = placements_[kBefore].find(placement.first);
      return former != placements_[kBefore].end() && former->second != placement.second;
    });
    if (json) {
      return print_json({{"matches", {{"before", before}, {"after", after}, {"moved", moved}}},
                         {"groups", groups_.json()},
                         {"shares", shares_.json()},
                         {"partitions", partitions_.json()},
                         {"caps", caps_.json()},
                         {"submitters", submitters_.json()},
                         {"reasons", reasons_.json()},
                         {"notes", notes}});
    }
    const std::string tables = groups_.text() + (shows_shares_ ? shares_.text() : "") + partitions_.text() +
                               caps_.text() + submitters_.text() + reasons_.text();
    fmt::print("Matches: {} → {}  On another slot: {}\n{}", before, after, moved,
               tables.empty() ? "\nNo group's or submitter's figures change.\n" : tables);
    for (const std::string& note : notes) fmt::print("\n{}", paragraph("Note: ", note));
  }

 private:
  void record(const cycle::Snapshot& snapshot, const cycle::Outcome& outcome) {
    for (const accounting::GroupFigures& group : outcome.groups) {
      groups_.of(group.name, side_) = values_of(group);
      for (const auto& [resource, limit, held] : group.caps)
        caps_.of(fmt::format("{}: {}", group.name, resource), side_) = {limit, held};
      const auto reserved = std::ranges::count(outcome.reservations, group.name, &cycle::Reservation::group);
      shares_.of(group.name, side_) = {group.dominant_share, static_cast<double>(reserved)};
    }
    for (const accounting::PartitionFigures& partition : outcome.partitions) {
      for (const accounting::GroupFigures& group : partition.groups) {
        if (takes_part(group))
          partitions_.of(fmt::format("{}: {}", partition.name, group.name), side_) = values_of(group);
      }
    }

    enum Column : std::uint8_t { kUse, kMatches, kPreempted, kIdle };
    const auto submitter = [&](std::string_view name) -> auto& { return submitters_.of(name, side_); };
    for (const cycle::Queue& queue : snapshot.queues) submitter(queue.submitter);
    for (const cycle::SubmitterFigures& each : outcome.submitters) {
      submitter(each.name)[kUse] = each.in_use;
      submitter(each.name)[kPreempted] = static_cast<double>(each.preempted_slots);
    }
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> nodes_placed;
    for (const cycle::Match& match : outcome.matches) {
      ++submitter(snapshot.queues[match.queue].submitter)[kMatches];
      const std::uint32_t node = nodes_placed[{match.queue, match.request}]++;
      placements_.at(side_)[{match.queue, match.request, node}] = match.slot;
    }
    for (const cycle::Rejection& rejection : outcome.rejections) {
      const auto jobs = static_cast<double>(rejection.jobs);
      submitter(snapshot.queues[rejection.queue].submitter)[kIdle] += jobs;
      for (const Side side : {kBefore, kAfter})
        reasons_.of(code_of(rejection.reason), side)[0] += side == side_ ? jobs : 0;
    }
  }

  Side side_ = kBefore;
  Comparison groups_ = comparison_of_groups("Group");
  Comparison partitions_ = comparison_of_groups("Partition: group");
  Comparison caps_{"Group: resource", {{"limit", "Cap"}, {"held", "Held"}}};
  Comparison shares_{"Group", {{"dominant_share", "Dominant share"}, {"reservations", "Reservations"}}};
  bool shows_shares_ = false;
  Comparison submitters_{
      "Submitter",
      {{"in_use", "In use"}, {"matches", "Matches"}, {"preempted", "Preempted"}, {"idle", "Idle"}}};
  Comparison reasons_{"Reason", {{"idle", "Idle"}}};
  /// The slot of each matched job, by its queue, its request and, if it is parallel, its node.
  std::array<std::map<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>, cycle::SlotPosition>, 2>
      placements_;
};

int run_whatif(const Arguments& arguments) {
  const Change change{arguments};
  if (change.is_empty()) throw UsageError{"say what would change, with --set NAME=VALUE or --with FILE"};
  OfflinePool offline{arguments, load_configuration(arguments, true)};
  const config::Configuration& present = offline.configuration();
  const config::Configuration changed = change.applied_to(present);
  const cycle::CycleSettings after{changed};
  warn_of_new_findings(present, changed);
  const std::vector<std::string> notes = notes_on_changes(present, changed, config::effect_of);

  Trial trial;
  trial.run(kBefore, offline, offline.settings());
  trial.run(kAfter, offline, after);
  trial.print(notes, arguments.has("json"));
  return 0;
}

}  // namespace

Command whatif_command() {
  return {.name = "whatif",
          .operands = "[NAME=VALUE]...",
          .summary = "Show how a cycle would differ under other settings",
          .options = with_input_options(
              {kPrioritiesDatabaseOption, kSetOption, kWithOption, {"json", "", "Print JSON"}}),
          .run = run_whatif};
}

}  // namespace parley::cli
