#include "negotiator/pages/usage_question.hpp"

#include <limits>

#include "negotiator/pages/pages.hpp"
#include "negotiator/records/dates.hpp"

namespace parley::web {
namespace {

std::int64_t date_in(const Link& link, const char* name, std::int64_t otherwise) {
  const auto given = link.query.find(name);
  if (given == link.query.end()) return otherwise;
  if (const auto date = records::parse_date(given->second)) return *date;
  throw Refusal{400, fmt::format("'{}' needs {}, not '{}'.", name, records::kExpectedDate, given->second)};
}

/// Whether the parameter is the second of its two words, if it is given.
std::optional<bool> is_second(const Request& request, const char* name, std::string_view first,
                              std::string_view second) {
  const std::string word = ascii::lower(request.parameter(name));
  if (word.empty()) return std::nullopt;
  if (word != first && word != second)
    throw Refusal{400, fmt::format("'{}' needs {} or {}.", name, first, second)};
  return word == second;
}

}  // namespace

UsageQuestion::UsageQuestion(const Request& request, std::int64_t now)
    : partition{request.parameter("partition")} {
  using accounting::CalendarUnit;
  for (const char* name : {"since", "until", "by", "partition"})
    link = link.with(name, request.parameter(name));
  if (!request.query.contains("since") && !request.query.contains("until"))
    link = link.with("since", records::day_text(start_of(CalendarUnit::day, now, -29)));
  since = date_in(link, "since", 0);
  until = date_in(link, "until", std::numeric_limits<std::int64_t>::max());
  if (until <= since) throw Refusal{400, "The period is empty: it ends at the start of its second date."};
  if (is_second(request, "by", "group", "submitter") == true) by = accounting::UsageBy::submitter;
  if (const auto is_month = is_second(request, "per", "day", "month"))
    per = *is_month ? CalendarUnit::month : CalendarUnit::day;
}

records::UsagePart UsageQuestion::read_whole(const accounting::Store& store) const {
  const accounting::Usage usage = store.usage(since, until, partition);
  if (!partition.empty() && !usage.partitions.empty() && !usage.partitions.contains(ascii::lower(partition)))
    throw Refusal{404, fmt::format("That period has no record of a partition '{}'.", partition)};
  return {"", usage, report_usage(usage, by)};
}

std::string usage_as_csv(const Visit& visit) {
  const UsageQuestion question{visit.request, visit.report.now};
  const records::UsagePart whole = question.read_whole(visit.store());
  const auto parts = question.per
                         ? read_series(visit.store(), whole, *question.per, question.by, question.partition)
                         : std::vector{whole};
  return usage_csv(parts, whole.report.resources, question.per.has_value());
}

}  // namespace parley::web
