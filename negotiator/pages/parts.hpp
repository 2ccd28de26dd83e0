#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "negotiator/cycle/model/job_id.hpp"
#include "negotiator/html/link.hpp"
#include "negotiator/pages/request.hpp"

namespace parley::web {

// Names as links to their pages.
[[nodiscard]] Link link_to(std::string route, std::string_view name);
[[nodiscard]] Html group_link(std::string_view name);
[[nodiscard]] Html submitter_link(std::string_view name);
[[nodiscard]] Html partition_link(std::string_view name);
[[nodiscard]] Link link_to(const cycle::JobId& job);
[[nodiscard]] Html job_link(std::string_view schedd, std::int64_t cluster, std::int64_t proc);
[[nodiscard]] Link link_to_reason(std::string_view code);
/// Only the code, if it is of no reason for waiting.
[[nodiscard]] Html code_link(std::string_view code);

/// Nothing unless the code is of a reason for waiting.
[[nodiscard]] std::optional<std::string_view> meaning_of(std::string_view code);

[[nodiscard]] Html tile(std::string_view name, const Html& value);
[[nodiscard]] Html tiles(const Html& all);
/// On a narrow screen the second card comes below the first.
[[nodiscard]] Html side_by_side(const Html& left, const Html& right);
/// A table's cell with a bar.
[[nodiscard]] Html bar_cell(double part, double whole);
/// One of several views of a page.
[[nodiscard]] Html choice(const Link& link, std::string_view text, bool is_current);

/// The rows of a list that are shown, and the links to the others.
struct Excerpt {
  /// The page that the request names, or else the nearest. The links lead to the `anchor` of a long page.
  [[nodiscard]] static Excerpt page_of(std::size_t rows, const Request& request, const char* anchor = "");
  /// The first few, with a link to the whole list.
  [[nodiscard]] static Excerpt start_of(std::size_t rows, const Link& whole);

  template <typename Row>
  [[nodiscard]] std::span<const Row> of(const std::vector<Row>& rows) const {
    return std::span{rows}.subspan(first, count);
  }

  std::size_t first = 0;
  std::size_t count = 0;
  Html links{};
};

}  // namespace parley::web
