#include "negotiator/pages/pages.hpp"

#include <algorithm>

#include "config/spelling.hpp"
#include "negotiator/html/table.hpp"
#include "negotiator/pages/parts.hpp"

namespace parley::web {
namespace {

struct Hit {
  std::string_view kind;
  std::string_view name;
  Link link;
  bool is_meant;  ///< The text names it, and is not just a part of its name.
};

/// Calls `take` with the kind and the name of all that has a page, but for jobs.
void for_each_name(const Visit& visit, const auto& take) {
  for (const accounting::GroupFigures& group : visit.report.groups) take("group", group.name);
  for (const auto& [name, row] : visit.last.submitters) take("submitter", name);
  for (const accounting::PartitionFigures& partition : visit.report.partitions)
    take("partition", partition.name);
  for (const auto& resource : visit.report.groups.front().resources) take("resource", resource.name);
  for (std::size_t i = 0; i < cycle::kReasons; ++i) take("reason", code_of(static_cast<cycle::Reason>(i)));
  take("reason", cycle::kUnaskedCode);
}

/// Those that are meant come first.
std::vector<Hit> hits_for(const Visit& visit, std::string_view typed) {
  const std::string part = ascii::lower(typed);
  std::vector<Hit> meant;
  std::vector<Hit> others;
  if (cycle::JobId::parse(typed)) meant.push_back({"job", typed, Link{"why"}.with("job", typed), true});
  for_each_name(visit, [&](std::string_view kind, std::string_view name) {
    const bool is_reason = kind == "reason";
    const std::string_view meaning = is_reason ? meaning_of(name).value_or("") : "";
    const bool is_meant =
        ascii::iequals(typed, name) || ascii::iequals(typed, meaning) || cycle::may_mean(typed, name);
    if (is_meant || ascii::lower(name).find(part) != std::string::npos ||
        ascii::lower(meaning).find(part) != std::string::npos)
      (is_meant ? meant : others)
          .push_back(
              {kind, name, is_reason ? link_to_reason(name) : link_to(std::string{kind}, name), is_meant});
  });
  std::ranges::move(others, std::back_inserter(meant));
  return meant;
}

Html nothing_found(const Visit& visit, std::string_view typed) {
  std::vector<std::string_view> names;
  for_each_name(visit, [&](std::string_view /*kind*/, std::string_view name) {
    // A submitter is mostly typed as the user's name alone.
    const std::string_view local = name.substr(0, name.rfind('@'));
    names.insert(names.end(), {name, local.substr(local.rfind('.') + 1)});
  });
  const auto nearest = config::nearest_word(typed, names, std::min<std::size_t>(2, typed.size() / 3));
  return Html{
      "<section><p class='answer'>No group, submitter, partition or reason has such a "
      "name.{}</p>{}</section>",
      nearest ? Html{" Did you mean {}?", Link{"search"}.with("q", *nearest).around(*nearest)} : Html{},
      note("Name a job as 12.3 or SCHEDD#12.3.")};
}

}  // namespace

Page search_page(const Visit& visit) {
  const std::string typed{ascii::trim(visit.request.parameter("q"))};
  if (typed.empty())
    throw Refusal{400, "Type a job's id, or the name of a user, a group, a partition or a reason."};
  const std::string title = "Search for " + typed;
  const std::vector<Hit> hits = hits_for(visit, typed);
  if (hits.empty()) return {title, nothing_found(visit, typed), 404};
  if (std::ranges::count(hits, true, &Hit::is_meant) == 1)
    return {.title = title, .redirect = hits.front().link};
  Table table{{{"", Table::Kind::word}, {"", Table::Kind::text}}};
  const Excerpt excerpt = Excerpt::page_of(hits.size(), visit.request);
  for (const Hit& hit : excerpt.of(hits)) {
    const std::string_view meaning = hit.kind == "reason" ? meaning_of(hit.name).value_or("") : "";
    table.add_row(
        {Html{"<span class='note'>{}</span>", hit.kind}, Html{"{} {}", hit.link.around(hit.name), meaning}});
  }
  return {title, Html{"<section>{}{}</section>", table.html(), excerpt.links}};
}

}  // namespace parley::web
