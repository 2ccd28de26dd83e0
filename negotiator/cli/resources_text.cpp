#include "negotiator/cli/resources_text.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "negotiator/cli/table.hpp"
#include "negotiator/cycle/report/units.hpp"

namespace parley::cli {

std::string resources_text(std::span<const accounting::GroupFigures> groups) {
  Table table{{{"Group", Table::Align::left},
               {"Resource", Table::Align::left},
               {"Held"},
               {"Available"},
               {"Pending"},
               {"Reserved"}}};
  bool any = false;
  for (const accounting::GroupFigures& group : groups) {
    std::string name = group.name;
    for (const accounting::ResourceFigures& each : group.resources) {
      if (!each.is_wanted()) continue;
      const cycle::Unit unit = cycle::readable_unit(each.name);
      const auto cell = [&](double amount) { return number_text(std::ceil(amount * unit.size * 100) / 100); };
      table.add_row({std::exchange(name, ""), each.name + std::string{unit.name}, cell(each.allocated),
                     cell(each.available), cell(each.pending), cell(each.reserved)});
      any = true;
    }
  }
  return any ? "\n" + table.text() : "";
}

std::string caps_text(std::span<const accounting::GroupFigures> groups) {
  Table table{{{"With subgroups", Table::Align::left}, {"Resource", Table::Align::left}, {"Held"}, {"Cap"}}};
  bool any = false;
  for (const accounting::GroupFigures& group : groups) {
    std::string name = group.name;
    for (const auto& [resource, limit, held] : group.caps) {
      const cycle::Unit unit = cycle::readable_unit(resource);
      table.add_row({std::exchange(name, ""), resource + std::string{unit.name},
                     number_text(held * unit.size), number_text(limit * unit.size)});
      any = true;
    }
  }
  return any ? "\n" + table.text() : "";
}

std::string reservations_text(const accounting::Waiting& waiting) {
  std::string text;
  for (const auto& [submitter, job] : waiting) {
    if (job.slot.empty()) continue;
    text += paragraph("", fmt::format("{} is reserved for job {}.{} of {} until {}.", job.slot, job.cluster,
                                      job.proc, submitter, time_text(job.expires)));
  }
  return text.empty() ? "" : "\n" + text;
}

}  // namespace parley::cli
