#include "accounting/store/pending_table.hpp"

#include <iterator>
#include <sstream>

#include "accounting/store/rows.hpp"

namespace parley::accounting {
namespace {

constexpr std::string_view kPendingColumns =
    "slot, startd, claim_digest, submitter, weight, concurrency_limits, spread_set, same_holder, expires, "
    "amounts, claim_number, claims_since, starts_until, fills_until, slack";
/// `amounts` is a text such as "cpus 1 memory 2048 ". A resource's name has no blank.
auto pending_fields(auto& m, auto& amounts) {
  return std::tie(m.slot, m.startd, m.claim_digest, m.submitter, m.weight, m.concurrency_limits, m.spread_set,
                  m.same_holder, m.expires, amounts, m.claim_number, m.claims_since, m.starts_until,
                  m.fills_until, m.slack);
}

}  // namespace

std::vector<PendingMatch> read_pending_matches(SQLite::Database& database) {
  SQLite::Statement query{database,
                          fmt::format("SELECT {} FROM pending_matches ORDER BY rowid", kPendingColumns)};
  std::vector<PendingMatch> matches;
  std::string amounts;
  for (PendingMatch row; next_row(query, pending_fields(row, amounts));) {
    PendingMatch& match = matches.emplace_back(row);
    std::istringstream words{amounts};
    for (std::string resource; words >> resource;) words >> match.amounts[resource];
  }
  return matches;
}

void write_pending_matches(SQLite::Database& database, std::span<const PendingMatch> matches) {
  database.exec("DELETE FROM pending_matches");
  SQLite::Statement insert{database, insertion("pending_matches", kPendingColumns)};
  for (const PendingMatch& match : matches) {
    std::string amounts;
    for (const auto& [resource, amount] : match.amounts)
      fmt::format_to(std::back_inserter(amounts), "{} {} ", resource, amount);
    run(insert, pending_fields(match, amounts));
  }
}

}  // namespace parley::accounting
