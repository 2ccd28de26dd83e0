#include "negotiator/daemon/web/resource_tables.hpp"

#include "negotiator/cycle/report/report.hpp"
#include "negotiator/cycle/report/units.hpp"
#include "negotiator/daemon/web/layout.hpp"

namespace parley::web {
namespace {

using accounting::ResourceFigures;

Html cells(std::string_view name, const ResourceFigures& figures) {
  const double size = cycle::readable_unit(figures.name).size;
  return Html{"<span>{}</span><span>{}</span><span>{}</span><span>{}</span><span>{}</span>",
              name,
              figure(figures.allocated * size),
              figure(figures.available * size),
              figure(figures.pending * size),
              figure(figures.reserved * size)};
}

Html resource_table(const cycle::Report& report, std::size_t resource) {
  ResourceFigures pool{.name = report.groups.front().resources[resource].name,
                       .available = report.groups.front().resources[resource].available};
  Html rows;
  for (const accounting::GroupFigures& group : report.groups) {
    const ResourceFigures& own = group.resources[resource];
    pool.allocated += own.allocated;
    pool.pending += own.pending;
    pool.reserved += own.reserved;
    if (own.is_wanted()) rows += Html{"<div class='amounts'>{}</div>", cells(group.name, own)};
  }
  return Html{"<details><summary class='amounts'>{}</summary>{}</details>",
              cells(pool.name + std::string{cycle::readable_unit(pool.name).name}, pool), rows};
}

}  // namespace

Html resource_tables(const cycle::Report& report) {
  Html tables{
      "<div class='amounts head'><span>Open one to see its groups</span>"
      "<span>Held</span><span>Available</span><span>Pending</span><span>Reserved</span></div>"};
  for (std::size_t i = 0; !report.groups.empty() && i < report.groups.front().resources.size(); ++i)
    tables += resource_table(report, i);
  for (const auto& [submitter, group, job, start, weight, amounts] : report.reservations) {
    tables += note(fmt::format("{} is reserved for job {}.{} of {} until {}.", job.slot, job.cluster,
                               job.proc, submitter, time_text(job.expires)));
  }
  return tables;
}

}  // namespace parley::web
