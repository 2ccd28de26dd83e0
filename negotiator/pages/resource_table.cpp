#include "negotiator/pages/resource_table.hpp"

#include <algorithm>

#include "negotiator/cycle/report/units.hpp"
#include "negotiator/html/table.hpp"
#include "negotiator/pages/parts.hpp"

namespace parley::web {
namespace {

using accounting::ResourceFigures;

std::vector<Table::Column> resource_columns(std::string first) {
  return {{std::move(first), Table::Kind::text}, {"Held"}, {"Available"}, {"Pending"}, {"Reserved"}};
}

std::vector<Html> resource_cells(const Link& link, std::string_view name, const ResourceFigures& figures) {
  const double size = cycle::readable_unit(figures.name).size;
  return {link.around(name), link.around(figures.allocated * size), link.around(figures.available * size),
          link.around(figures.pending * size), link.around(figures.reserved * size)};
}

}  // namespace

Html resource_table(const cycle::Report& report) {
  Table table{resource_columns("Resource")};
  const std::vector<ResourceFigures>& of_root = report.groups.front().resources;
  for (std::size_t i = 0; i < of_root.size(); ++i) {
    ResourceFigures pool{.name = of_root[i].name, .available = of_root[i].available};
    for (const accounting::GroupFigures& group : report.groups) {
      pool.allocated += group.resources[i].allocated;
      pool.pending += group.resources[i].pending;
      pool.reserved += group.resources[i].reserved;
    }
    table.add_row(resource_cells(link_to("resource", pool.name),
                                 pool.name + std::string{cycle::readable_unit(pool.name).name}, pool));
  }
  return Html{"{}{}", table.html(),
              note("Pending is what the idle jobs request, as far as the cycle could fetch them.")};
}

Html holder_table(const Visit& visit, std::size_t resource) {
  const std::string& name = visit.report.groups.front().resources[resource].name;
  const auto cap_of = [&](const accounting::GroupFigures& group) {
    return std::ranges::find(group.caps, name, &accounting::CapFigures::resource);
  };
  std::vector<const accounting::GroupFigures*> groups;
  for (const accounting::GroupFigures& group : visit.report.groups) {
    if (group.resources[resource].is_wanted() || cap_of(group) != group.caps.end()) groups.push_back(&group);
  }
  std::ranges::sort(groups, {}, [&](const accounting::GroupFigures* group) {
    return std::pair{-group->resources[resource].allocated, group};
  });
  std::vector<Table::Column> columns = resource_columns("Group");
  columns.push_back({"Cap"});
  Table table{columns};
  const Excerpt excerpt = Excerpt::page_of(groups.size(), visit.request);
  for (const accounting::GroupFigures* group : excerpt.of(groups)) {
    const Link page = link_to("group", group->name);
    std::vector<Html> cells = resource_cells(page, group->name, group->resources[resource]);
    const auto cap = cap_of(*group);
    const double size = cycle::readable_unit(name).size;
    cells.push_back(cap == group->caps.end() ? Html{}
                                             : page.around(fmt::format("{} of {}", figure(cap->held * size),
                                                                       figure(cap->limit * size))));
    table.add_row(cells);
  }
  return Html{"{}{}{}", table.html("No group holds it or waits for it."), excerpt.links,
              note("Held, pending and reserved are of a group's own submitters. Available is what is left of "
                   "its quota's part of the pool. A cap counts the subgroups too.")};
}

}  // namespace parley::web
