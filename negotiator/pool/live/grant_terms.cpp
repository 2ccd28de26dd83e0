#include "negotiator/pool/live/grant_terms.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "classad/ascii.hpp"
#include "negotiator/pool/client/wire_ads.hpp"

// A schedd first evaluates a grant without JOB, and looks at no job if that gives true or false. So whatever
// depends on the job must then be undefined, and a grant that is spent should be false.
namespace parley::pool {
namespace {

constexpr std::string_view kGrant = "NegotiatorMatchExprParleyGrant";
constexpr std::string_view kNext = "NegotiatorMatchExprParleyNext";
/// A schedd does not copy this one, so only the ad that came with the match has it.
constexpr std::string_view kOffer = "ParleyOffer";

std::int64_t jobs_in(const GrantTerms& terms) {
  std::int64_t jobs = 0;
  for (const GrantTerms::Run& run : terms.runs) jobs += run.jobs;
  return jobs;
}

// Defines Claims and Cores, which the grant has taken so far. What is free says too little, because other
// jobs may have ended since the slot's ad was sent. It stands in if the startd lists no children.
std::string taken_so_far(const GrantTerms& terms) {
  const auto& [children, cores, since] = terms.baseline;
  std::vector<std::string> each(children + jobs_in(terms));
  for (std::size_t i = 0; i < each.size(); ++i) each[i] = fmt::format("[i={}]", i);
  const auto sum_of_new = [&](std::string_view amount) {
    return fmt::format(
        "sum(evalInEachContext((SLOT.ChildEnteredCurrentState[i] >= {}) =?= true ? {} : 0, Each))", since,
        amount);
  };
  return fmt::format(
      "Each = {{{}}}; Claims = max({{SLOT.NumDynamicSlots - {}, {}}}); Cores = max({{{} - SLOT.Cpus, {}}})",
      fmt::join(each, ","), children, sum_of_new("1"), cores, sum_of_new("SLOT.ChildCpus[i]"));
}

// A schedd asks about each job that is ahead of the granted ones, and thousands may wait for a concurrency
// limit. If they are left to its own test, it passes over all that are alike at once.
std::string or_other_limits(std::string test, const GrantTerms& terms) {
  if (!terms.compares_limits) return test;
  return fmt::format(R"(({} || JOB.ConcurrencyLimits != (SLOT.MatchedConcurrencyLimits ?: "")))", test);
}

// Whether the job is of the autocluster that is next on the slot's leftovers; -1 stands for none.
std::string is_next(const GrantTerms& terms) {
  std::string choice = "Claims < 1 ? -1";
  std::int64_t claims = 0;
  double cores = 0;
  for (const GrantTerms::Run& run : terms.runs) {
    choice += fmt::format(" : Claims < {} ? ", claims + run.jobs);
    if (terms.max_cores) {
      // The startd may round requests up. One more claim as large as the run's others must be within the
      // bound, and a run begins only if those before it took no more than was planned.
      choice += fmt::format("((Cores - {0}) * (Claims - {1} + 1) <= {2} * (Claims - {1}) ? {3} : -1)", cores,
                            claims, *terms.max_cores - cores, run.autocluster);
    } else {
      choice += fmt::to_string(run.autocluster);
    }
    claims += run.jobs;
    cores += run.cores;
  }
  return fmt::format("[{}; Next = {} : -1; Allowed = Next >= 0 && {}].Allowed", taken_so_far(terms), choice,
                     or_other_limits("JOB.AutoClusterId == Next", terms));
}

std::string on_offer(const GrantTerms& terms) {
  return fmt::format(
      "time() < {} && {}", terms.starts_until,
      or_other_limits(fmt::format("JOB.AutoClusterId == {}", terms.runs.front().autocluster), terms));
}

// The schedd parses the grant anew for every job that it asks about, so the long part is kept apart.
std::string on_leftovers(const GrantTerms& terms) {
  if (jobs_in(terms) == 1) return "false";
  std::vector<std::int64_t> autoclusters(terms.runs.size());
  std::ranges::transform(terms.runs, autoclusters.begin(), &GrantTerms::Run::autocluster);
  const std::string is_granted =
      fmt::format("member(JOB.AutoClusterId, {{{}}})", fmt::join(autoclusters, ","));
  return fmt::format("time() < {} && {} && eval(SLOT.{})", terms.fills_until,
                     or_other_limits(is_granted, terms), kNext);
}

std::string on_claim(const GrantTerms& terms) {
  // A job gets a copy of the grant when a claim is made for it.
  std::string first_job = fmt::format("JOB.MATCH_EXP_{0} == SLOT.{0}", kGrant);
  if (!terms.preempts) first_job = fmt::format("time() < {} && {}", terms.starts_until, first_job);

  // A schedd compares concurrency limits itself, unless they depend on the slot.
  std::string next_job =
      "JOB.ProcId >= 0 && "
      "(isString(JOB.ConcurrencyLimits) || size(evalInEachContext(unparse(ConcurrencyLimits), {JOB})[0]) == "
      "0)";
  if (terms.spreads) next_job += " && isUndefined(JOB.SpreadBy)";
  if (terms.reuses_until) next_job = fmt::format("time() < {} && {}", *terms.reuses_until, next_job);
  if (!terms.max_cores) return fmt::format("{} || {}", next_job, first_job);

  // Only the claim shows how far the first request of a run was rounded up. One that is too large starts no
  // job, and so is given back; no other job may pick it up meanwhile.
  double left = *terms.max_cores;
  for (std::size_t i = 1; i < terms.runs.size(); ++i) {
    left -= terms.runs[i - 1].cores;
    first_job +=
        fmt::format(" && (JOB.AutoClusterId != {} || SLOT.Cpus <= {})", terms.runs[i].autocluster, left);
  }
  if (terms.runs.size() > 1)
    next_job += fmt::format(" && (SLOT.Cpus <= {} || time() >= {})", left, terms.starts_until);
  return fmt::format("SLOT.Cpus <= {} && ({} || {})", *terms.max_cores, next_job, first_job);
}

}  // namespace

std::vector<std::string> grant_lines(const GrantTerms& terms) {
  const std::string grant =
      fmt::format("SLOT.{} =?= {} ? ({}) : SLOT.PartitionableSlot =?= true ? ({}) : ({})", kOffer,
                  terms.starts_until, on_offer(terms), on_leftovers(terms), on_claim(terms));
  std::vector<std::string> lines{wire_line(kOffer, classad::Value::integer(terms.starts_until)),
                                 wire_line(kGrant, classad::Value::string(grant))};
  if (jobs_in(terms) > 1) lines.push_back(wire_line(kNext, classad::Value::string(is_next(terms))));
  return lines;
}

bool is_grant_attribute(std::string_view name) {
  return std::ranges::any_of(std::array{kGrant, kNext, kOffer},
                             [&](std::string_view each) { return ascii::iequals(name, each); });
}

std::optional<std::string> without_grant_question(std::string_view line) {
  if (!line.starts_with("_condor_RESOURCE_CONSTRAINT")) return std::nullopt;
  const std::size_t start = line.find(fmt::format("eval(TARGET.{}", kGrant));
  const std::size_t end = line.find(')', start);
  if (end == std::string_view::npos) return std::nullopt;
  return fmt::format("{}true{}", line.substr(0, start), line.substr(end + 1));
}

}  // namespace parley::pool
