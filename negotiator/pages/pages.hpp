#pragma once

#include <string>

#include "negotiator/pages/visit.hpp"

namespace parley::web {

// One for each route. They throw Refusal.
[[nodiscard]] Page overview_page(const Visit& visit);
[[nodiscard]] Page search_page(const Visit& visit);
[[nodiscard]] Page groups_page(const Visit& visit);
[[nodiscard]] Page group_page(const Visit& visit);
[[nodiscard]] Page partition_page(const Visit& visit);
[[nodiscard]] Page submitters_page(const Visit& visit);
[[nodiscard]] Page submitter_page(const Visit& visit);
[[nodiscard]] Page jobs_page(const Visit& visit);
[[nodiscard]] Page reason_page(const Visit& visit);
[[nodiscard]] Page matches_page(const Visit& visit);
[[nodiscard]] Page job_page(const Visit& visit);
[[nodiscard]] Page pool_page(const Visit& visit);
[[nodiscard]] Page resource_page(const Visit& visit);
[[nodiscard]] Page usage_page(const Visit& visit);

/// The report of usage_page(), as `parley usage --csv` prints it.
[[nodiscard]] std::string usage_as_csv(const Visit& visit);

}  // namespace parley::web
