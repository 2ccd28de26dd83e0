#include "negotiator/cycle/explain/suggestions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "classad/print.hpp"
#include "negotiator/cycle/explain/job_probe.hpp"

namespace parley::cycle {
namespace {

using classad::Value;
/// By their size: a request's is the fraction that it must fall by, and dropping a clause counts for more.
using Changes = std::multimap<double, std::string>;

constexpr std::size_t kMaxChanges = 4;

std::string slots_text(std::size_t count) {
  return fmt::format("{} slot{}", fmt::group_digits(count), count == 1 ? "" : "s");
}

/// How much of one resource the job requests.
struct Wanted {
  classad::Name request;
  double amount;

  [[nodiscard]] std::int64_t least() const { return amount > 1 ? 1 : 0; }
};

/// The job with smaller requests, and the slots that it then fits.
class RequestSearch {
 public:
  /// Starts with the least of each request.
  RequestSearch(JobProbe& probe, std::span<const Wanted> requests) : probe_{probe}, job_{&probe.job()} {
    for (const Wanted& wanted : requests) job_ = asking(wanted, wanted.least());
    slots = probe.fitting(probe.slots(), *job_);
  }

  /// Raises the request as far towards what the job wants as still fits a slot, and returns the amount.
  std::int64_t raise(const Wanted& wanted) {
    std::int64_t fitting = wanted.least();
    for (auto too_much = static_cast<std::int64_t>(wanted.amount) + 1; too_much - fitting > 1;) {
      const std::int64_t middle = fitting + ((too_much - fitting) / 2);
      SlotList fewer = probe_.fitting(slots, *asking(wanted, middle));
      (fewer.empty() ? too_much : fitting) = middle;
      if (!fewer.empty()) slots = std::move(fewer);
    }
    job_ = asking(wanted, fitting);
    return fitting;
  }

  SlotList slots;

 private:
  const classad::Ad* asking(const Wanted& wanted, std::int64_t amount) {
    return &arena_.make<classad::Ad>(
        classad::AdBuilder{arena_}.set(wanted.request.spelling(), Value::integer(amount)).build(job_));
  }

  JobProbe& probe_;
  classad::Arena arena_;
  const classad::Ad* job_;
};

void lower_requests(JobProbe& probe, std::span<const Wanted> requests, Changes& changes) {
  RequestSearch search{probe, requests};
  if (search.slots.empty()) return;
  std::vector<std::string> lowered;
  double fall = 0;
  for (const Wanted& wanted : requests) {
    const std::int64_t amount = search.raise(wanted);
    if (static_cast<double>(amount) >= wanted.amount) continue;
    fall += 1 - (static_cast<double>(amount) / wanted.amount);
    lowered.push_back(fmt::format("{} of {}{}", wanted.request.spelling(), fmt::group_digits(amount),
                                  amount > 1 ? " or less" : ""));
  }
  if (lowered.empty()) return;
  changes.emplace(fall,
                  fmt::format("{} fits {}", fmt::join(lowered, " with "), slots_text(search.slots.size())));
}

bool reads_a_request(const match::Clause& clause) {
  return std::ranges::any_of(match::mentions_of(*clause.expr).names, [](const match::Mention& mention) {
    return ascii::istarts_with(mention.name.spelling(), "Request");
  });
}

void drop_clauses(JobProbe& probe, Changes& changes) {
  classad::Arena arena;
  const classad::Ad undemanding =
      classad::AdBuilder{arena}.set("Requirements", Value::boolean(true)).build(&probe.job());
  const std::vector<match::Clause> clauses = match::clauses_of(probe.job());
  std::vector<std::size_t> sole_failures(clauses.size());
  for (const match::Slot* slot : probe.fitting(probe.slots(), undemanding)) {
    const auto fails = [&](const match::Clause& clause) {
      return !probe.holds(clause, match::Side::job, *slot);
    };
    const auto first = std::ranges::find_if(clauses, fails);
    if (first != clauses.end() && std::none_of(first + 1, clauses.end(), fails))
      ++sole_failures[first - clauses.begin()];
  }
  for (std::size_t i = 0; i < clauses.size(); ++i) {
    if (sole_failures[i] == 0 || reads_a_request(clauses[i])) continue;
    changes.emplace(1 + (1 / static_cast<double>(sole_failures[i])),
                    fmt::format("without {:.200} the job fits {}", classad::to_string(*clauses[i].expr),
                                slots_text(sole_failures[i])));
  }
}

}  // namespace

std::vector<std::string> changes_to_job(JobProbe& probe) {
  Changes changes;
  const PoolResources& resources = probe.table().resources();
  const Amounts amounts = probe.request();
  std::vector<Wanted> requests;
  for (std::size_t i = 0; i < amounts.size(); ++i) {
    const bool is_least = amounts[i] <= 0 || (amounts[i] <= 1 && resources.list()[i].name == attr::kCpus);
    if (!is_least) requests.push_back({resources.list()[i].request, amounts[i]});
  }
  for (const Wanted& wanted : requests) lower_requests(probe, {&wanted, 1}, changes);
  if (changes.empty() && requests.size() > 1) lower_requests(probe, requests, changes);
  drop_clauses(probe, changes);
  std::vector<std::string> texts;
  for (auto& [size, text] : changes) {
    if (texts.size() < kMaxChanges) texts.push_back(std::move(text));
  }
  return texts;
}

std::vector<std::string> changes_to_limit(const Rejection& rejection) {
  const double needed = std::ceil(rejection.used + rejection.reserved + rejection.cost);
  switch (rejection.reason) {
    case Reason::group_quota:
      return {fmt::format("a quota of {} for {}, or surplus, has room for one more such job", needed,
                          rejection.subject)};
    case Reason::ceiling:
      return {
          fmt::format("a ceiling of {} for {} has room for one more such job", needed, rejection.subject)};
    case Reason::concurrency_limit:
      return {fmt::format("{}_LIMIT = {} has room for one more such job", ascii::upper(rejection.subject),
                          needed)};
    case Reason::fair_share:
      return {fmt::format("a lower priority factor for {} raises its share", rejection.subject)};
    case Reason::spread:
      if (rejection.subject.empty()) return {};
      return {fmt::format("a larger MaxSkew for {}, or Hard = false, allows more slots", rejection.subject)};
    default:
      return {};
  }
}

}  // namespace parley::cycle
