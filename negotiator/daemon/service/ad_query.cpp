#include "negotiator/daemon/service/ad_query.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "classad/ascii.hpp"
#include "negotiator/ads/ad_reader.hpp"
#include "negotiator/daemon/service/request_ad.hpp"

namespace parley::daemon {
namespace {

using classad::Name;
using Names = std::set<std::string, ascii::ILess>;

/// A query runs on the main thread, so all other commands wait for it.
constexpr std::uint64_t kMaxSteps = 20'000'000;

Names names_in(std::string_view list) {
  Names names;
  while (!list.empty()) {
    const std::size_t length = std::min(list.find_first_of(", \t\n"), list.size());
    if (length > 0) names.emplace(list.substr(0, length));
    list.remove_prefix(std::min(length + 1, list.size()));
  }
  return names;
}

}  // namespace

std::vector<std::vector<std::string>> answer_query(std::span<const std::string> query,
                                                   std::span<const OutgoingAd> ads, std::int64_t now) {
  pool::LineCache cache;
  classad::Arena arena;
  pool::AdReceiver receiver{cache, arena};
  classad::Evaluator evaluator{{.now = now}};
  const classad::Ad asked = parse_request_ad(receiver, query, "query").ad;
  const AdReader reader{asked, evaluator};
  const Names projection = names_in(reader.text(Name{"Projection"}).value_or(""));
  const std::int64_t limit = reader.integer(Name{"LimitResults"}).value_or(0);
  const classad::Expr* requirements = asked.find(Name{"Requirements"});

  std::vector<std::vector<std::string>> answer;
  for (const OutgoingAd& attributes : ads) {
    if (limit > 0 && std::ssize(answer) == limit) break;
    const pool::WireAd ad = parse_request_ad(receiver, attributes.lines(), "query");
    // The ad is both MY and TARGET, so that the query's own MyType hides nothing.
    const bool wanted = requirements == nullptr || evaluator.evaluate(*requirements, ad.ad, &ad.ad).holds();
    if (evaluator.steps() > kMaxSteps)
      throw InputError{{}, fmt::format("the query exceeds the limit of {} steps", kMaxSteps)};
    if (!wanted) continue;
    auto& lines = answer.emplace_back();
    for (const pool::WireLine* line : ad.lines) {
      if (projection.empty() || projection.contains(line->name.spelling())) lines.emplace_back(line->text);
    }
  }
  return answer;
}

}  // namespace parley::daemon
