#include "negotiator/cycle/model/policy_knobs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "classad/ascii.hpp"
#include "classad/evaluator.hpp"
#include "classad/literal_text.hpp"
#include "negotiator/cycle/model/caps.hpp"

namespace parley::cycle {
namespace {

using config::Configuration;
using namespace std::string_view_literals;

constexpr std::array kSharings{"htcondor"sv, "dominant"sv};
constexpr std::array kPreemptions{"htcondor"sv, "cheapest"sv, "none"sv};
constexpr std::array kKnobsOfVersion1{
    "PARLEY_FAIR_SHARE",        "PARLEY_DOMINANT_RESOURCES",  "PARLEY_RESERVATION_REQUIREMENTS",
    "PARLEY_RESERVATION_DELAY", "PARLEY_RESERVATION_TIMEOUT", "PARLEY_MAX_RESERVATIONS",
    "PARLEY_SPREAD_KEYS",       "PARLEY_SETUP_REQUESTS",      "PARLEY_PREEMPTION",
    "PARLEY_PARTITIONS"};

bool is_set(const Configuration& knobs, std::string_view knob) {
  return knobs.place_of(knob) && !ascii::trim(knobs.text(knob).value_or("")).empty();
}

template <typename Choice>
void read_keyword(const Configuration& knobs, std::string_view knob,
                  std::span<const std::string_view> keywords, Choice& choice) {
  if (!is_set(knobs, knob)) return;
  const std::string word{ascii::trim(*knobs.text(knob))};
  const auto found = std::ranges::find(keywords, ascii::lower(word));
  if (found == keywords.end()) {
    throw InputError{knobs.diagnostic(knob, fmt::format("{} is '{:.200}', which is unknown", knob, word),
                                      fmt::format("write {}", fmt::join(keywords, " or ")))};
  }
  choice = static_cast<Choice>(found - keywords.begin());
}

std::vector<std::string> read_names(const Configuration& knobs, std::string_view knob) {
  std::vector<std::string> names = knobs.list(knob);
  for (const std::string& name : names) {
    if (classad::is_identifier(name)) continue;
    throw InputError{knobs.diagnostic(knob, fmt::format("{} has '{:.200}', which is no name", knob, name),
                                      "write bare names, between commas")};
  }
  return names;
}

/// Stricter than Configuration::integer(), which drops a fraction and takes true for 1 as HTCondor does.
std::int64_t read_whole(const Configuration& knobs, std::string_view knob) {
  const std::int64_t whole = knobs.integer(knob);
  classad::ExprPool pool;
  const classad::Expr* written = is_set(knobs, knob) ? knobs.expression(knob, pool) : nullptr;
  if (written == nullptr) return whole;
  classad::Evaluator evaluator;
  const classad::Value value = evaluator.evaluate(*written, {});
  if (value.is(classad::Type::boolean) ||
      (value.is(classad::Type::real) && value.as_real() != static_cast<double>(whole))) {
    throw InputError{knobs.diagnostic(
        knob, fmt::format("{} is '{:.200}'; it must be a whole number", knob, *knobs.text(knob)), /*fix=*/"",
        Fault::bad_value)};
  }
  return whole;
}

bool is_false(const classad::Expr* expr) {
  const auto* literal =
      expr != nullptr ? classad::without_parentheses(*expr).as<classad::Literal>() : nullptr;
  return literal != nullptr && !literal->value.holds();
}

PolicyKnobs version_0(const Configuration& knobs) {
  return {.preemption =
              knobs.boolean("NEGOTIATOR_CONSIDER_PREEMPTION") ? Preemption::htcondor : Preemption::none};
}

PolicyKnobs version_1(const Configuration& knobs, classad::ExprPool& expressions) {
  PolicyKnobs policies = version_0(knobs);
  policies.written_version = 1;
  read_keyword(knobs, "PARLEY_FAIR_SHARE", kSharings, policies.sharing);
  read_keyword(knobs, "PARLEY_PREEMPTION", kPreemptions, policies.preemption);
  auto& resources = policies.dominant_resources = read_names(knobs, "PARLEY_DOMINANT_RESOURCES");
  if (resources.size() == 1 && ascii::iequals(resources[0], "all")) resources.clear();
  const classad::Expr* requirements = knobs.expression("PARLEY_RESERVATION_REQUIREMENTS", expressions);
  policies.reservations = {.requirements = is_false(requirements) ? nullptr : requirements,
                           .delay = read_whole(knobs, "PARLEY_RESERVATION_DELAY"),
                           .timeout = read_whole(knobs, "PARLEY_RESERVATION_TIMEOUT"),
                           .max = static_cast<std::size_t>(read_whole(knobs, "PARLEY_MAX_RESERVATIONS"))};
  policies.spread_keys = read_names(knobs, "PARLEY_SPREAD_KEYS");
  policies.setup_requests = knobs.boolean("PARLEY_SETUP_REQUESTS");
  return policies;
}

void warn_of_idle_knobs(const Configuration& knobs, const PolicyKnobs& policies,
                        classad::ExprPool& expressions, std::vector<Diagnostic>& warnings) {
  const auto warn = [&](std::string_view knob, bool is_idle, std::string_view problem, const char* fix) {
    if (is_idle && is_set(knobs, knob))
      warnings.push_back(knobs.diagnostic(knob, fmt::format("{} {}", knob, problem), fix));
  };
  for (const auto* knob :
       {"PARLEY_RESERVATION_DELAY", "PARLEY_RESERVATION_TIMEOUT", "PARLEY_MAX_RESERVATIONS"}) {
    warn(knob, policies.reservations.requirements == nullptr,
         "has no effect, because no job may have a reservation", "set PARLEY_RESERVATION_REQUIREMENTS");
  }
  warn("GROUP_SORT_EXPR", policies.sharing == Sharing::dominant,
       "decides nothing while PARLEY_FAIR_SHARE is dominant", "remove it");
  if (policies.preemption != Preemption::cheapest) return;
  warn("ALLOW_PSLOT_PREEMPTION", true, "has no effect while PARLEY_PREEMPTION is cheapest", "remove it");
  warn("PARLEY_PREEMPTION", is_false(knobs.expression("PREEMPTION_REQUIREMENTS", expressions)),
       "is cheapest, but only a slot's Rank can preempt",
       "set PREEMPTION_REQUIREMENTS to preempt by priority");
}

}  // namespace

std::string_view keyword_of(Sharing sharing) {
  return kSharings.at(static_cast<std::size_t>(sharing));
}

std::string_view keyword_of(Preemption preemption) {
  return kPreemptions.at(static_cast<std::size_t>(preemption));
}

PolicyKnobs read_policy_knobs(const Configuration& configuration, classad::ExprPool& expressions,
                              std::vector<Diagnostic>& warnings) {
  if (read_whole(configuration, "PARLEY_POLICY_VERSION") == 1) {
    PolicyKnobs policies = version_1(configuration, expressions);
    warn_of_idle_knobs(configuration, policies, expressions, warnings);
    return policies;
  }
  std::vector<std::string> knobs{kKnobsOfVersion1.begin(), kKnobsOfVersion1.end()};
  std::ranges::copy_if(configuration.names(), std::back_inserter(knobs),
                       [](const std::string& name) { return ascii::istarts_with(name, kCapKnobPrefix); });
  for (const std::string& knob : knobs) {
    if (!is_set(configuration, knob)) continue;
    throw InputError{configuration.diagnostic(knob, fmt::format("{} is not part of policy version 0", knob),
                                              "add PARLEY_POLICY_VERSION = 1")};
  }
  return version_0(configuration);
}

}  // namespace parley::cycle
