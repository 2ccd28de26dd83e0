#include "negotiator/pages/layout.hpp"

#include "negotiator/html/document.hpp"
#include "negotiator/pages/parts.hpp"

namespace parley::web {
namespace {

Html navigation(const Request& request) {
  constexpr std::pair<const char*, std::string_view> kPages[] = {
      {"./", "Overview"},    {"groups", "Groups"},       {"submitters", "Submitters"},
      {"jobs", "Idle jobs"}, {"pool", "Idle resources"}, {"matches", "Matches"},
      {"usage", "Usage"}};
  const std::string current = request.link().route;
  Html links;
  for (const auto& [route, name] : kPages) links += choice({route}, name, current == route);
  return Html{"<nav>{}</nav>", links};
}

Html health_tag(const PageHeader& header) {
  if (!header.problems.empty()) return Html{"<span class='tag bad'>unhealthy</span>"};
  return header.warnings.empty() ? Html{"<span class='tag good'>healthy</span>"}
                                 : Html{"<span class='tag warn'>needs attention</span>"};
}

Html header_html(const PageHeader& header, const Request& request) {
  Html html{
      "<header><h1><a href='./'>Parley</a></h1><span>{}</span>{}{}"
      "<form action='search' role='search'><input name='q' value='{}' placeholder='Job, user, group, "
      "partition or reason' "
      "aria-label='Search' required><button>Search</button></form>{}</header>",
      header.pool,
      health_tag(header),
      header.cycle_time == 0 ? Html{} : note("Cycle of " + time_text(header.cycle_time)),
      request.parameter(request.path == "/why" ? "job" : "q"),
      navigation(request)};
  if (!header.why_old.empty())
    html += Html{
        "<p class='problem warning old'>These figures are old. They are from the cycle of {}, and {}.</p>",
        time_text(header.cycle_time), header.why_old};
  for (const std::string& problem : header.problems) html += Html{"<p class='problem'>{}</p>", problem};
  for (const std::string& warning : header.warnings)
    html += Html{"<p class='problem warning'>{}</p>", warning};
  return html;
}

}  // namespace

std::string lay_out(const PageHeader& header, const Request& request, std::string_view title,
                    const Html& content) {
  if (title.empty()) return document(header.pool, header_html(header, request), content);
  return document(title, header_html(header, request), Html{"<h2 class='title'>{}</h2>{}", title, content});
}

}  // namespace parley::web
