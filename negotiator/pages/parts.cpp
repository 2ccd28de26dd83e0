#include "negotiator/pages/parts.hpp"

#include <algorithm>
#include <charconv>

#include "negotiator/cycle/report/report.hpp"
#include "negotiator/html/chart.hpp"

namespace parley::web {

Link link_to(std::string route, std::string_view name) {
  return Link{std::move(route)}.with("name", name);
}

Html group_link(std::string_view name) {
  return link_to("group", name).around(name);
}

Html submitter_link(std::string_view name) {
  return link_to("submitter", name).around(name);
}

Html partition_link(std::string_view name) {
  return link_to("partition", name).around(name);
}

Link link_to(const cycle::JobId& job) {
  return Link{"why"}.with("job", job.full_text());
}

Html job_link(std::string_view schedd, std::int64_t cluster, std::int64_t proc) {
  const cycle::JobId job{std::string{schedd}, cluster, static_cast<std::int32_t>(proc)};
  return link_to(job).around(job.text());
}

Link link_to_reason(std::string_view code) {
  return Link{"reason"}.with("code", code);
}

Html code_link(std::string_view code) {
  return Html{"<code>{}</code>", meaning_of(code) ? link_to_reason(code).around(code) : plain(code)};
}

std::optional<std::string_view> meaning_of(std::string_view code) {
  if (const auto reason = cycle::reason_named(code)) return cycle::meaning_of(*reason);
  return code == cycle::kUnaskedCode ? std::optional{cycle::kUnaskedMeaning} : std::nullopt;
}

Html tile(std::string_view name, const Html& value) {
  return Html{"<div class='tile'><span>{}</span><b>{}</b></div>", name, value};
}

Html tiles(const Html& all) {
  return Html{"<div class='tiles'>{}</div>\n", all};
}

Html side_by_side(const Html& left, const Html& right) {
  return Html{"<div class='pair'>{}{}</div>\n", left, right};
}

Html bar_cell(double part, double whole) {
  return Html{"<svg aria-hidden='true'>{}</svg>", bar("use", part, whole)};
}

Html choice(const Link& link, std::string_view text, bool is_current) {
  return is_current ? Html{"<a href='{}' aria-current='true'>{}</a>", link.url(), text} : link.around(text);
}

Excerpt Excerpt::page_of(std::size_t rows, const Request& request, const char* anchor) {
  constexpr std::size_t kRows = 100;
  if (rows <= kRows) return {0, rows};
  const std::size_t pages = ((rows - 1) / kRows) + 1;
  const std::string asked = request.parameter("page");
  std::size_t page = 1;
  std::from_chars(asked.data(), asked.data() + asked.size(), page);
  page = std::clamp<std::size_t>(page, 1, pages);
  Excerpt excerpt{(page - 1) * kRows, std::min(kRows, rows - ((page - 1) * kRows))};
  const auto to = [&](std::size_t other, std::string_view text) {
    return Link{request.link().route, request.query, anchor}.with("page", std::to_string(other)).around(text);
  };
  excerpt.links = Html{"<p class='links'><span>Rows {} to {} of {}</span>{}{}</p>",
                       figure(static_cast<double>(excerpt.first + 1)),
                       figure(static_cast<double>(excerpt.first + excerpt.count)),
                       figure(static_cast<double>(rows)),
                       page > 1 ? Html{"{}{}", to(1, "First"), to(page - 1, "Previous")} : Html{},
                       page < pages ? Html{"{}{}", to(page + 1, "Next"), to(pages, "Last")} : Html{}};
  return excerpt;
}

Excerpt Excerpt::start_of(std::size_t rows, const Link& whole) {
  constexpr std::size_t kRows = 10;
  if (rows <= kRows) return {0, rows};
  return {0, kRows, Html{"<p class='links'>{}</p>", whole.around("Show the whole list")}};
}

}  // namespace parley::web
