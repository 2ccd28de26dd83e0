#include "negotiator/simulation/model.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

namespace parley::simulation {
namespace {

constexpr std::string_view kRoundingPrefix = "MODIFY_REQUEST_EXPR_";

/// The name under which that daemon finds the macro.
std::string name_for(std::string_view daemon, std::string_view macro,
                     const config::Configuration& configuration) {
  const std::string prefixed = fmt::format("{}.{}", daemon, macro);
  return configuration.place_of(prefixed) ? prefixed : std::string{macro};
}

/// A boolean is 0 or 1. Nothing if the macro is not set.
std::optional<std::int64_t> number_for(std::string_view daemon, std::string_view macro,
                                       const config::Configuration& configuration) {
  const std::string name = name_for(daemon, macro, configuration);
  classad::ExprPool expressions;
  const classad::Expr* expression = configuration.expression(name, expressions);
  if (expression == nullptr) return std::nullopt;
  const auto number = classad::Evaluator{}.evaluate(*expression, {}).number();
  if (number && *number >= INT32_MIN && *number <= INT32_MAX) return static_cast<std::int64_t>(*number);
  throw InputError{configuration.diagnostic(
      name, fmt::format("{} must be a number, true or false, not '{}'", name, *configuration.text(name)))};
}

}  // namespace

Model::Model(const config::Configuration& configuration)
    : settings{configuration},
      intervals{pool::CycleIntervals::from(configuration)},
      claim_worklife{number_for("STARTD", "CLAIM_WORKLIFE", configuration).value_or(1200)},
      claim_life{configuration.optional_integer("PARLEY_CLAIM_LIFE")},
      claims_leftovers{number_for("SCHEDD", "CLAIM_PARTITIONABLE_LEFTOVERS", configuration)
                           .value_or(settings.weighted_slots) != 0},
      site_job_attributes{configuration.list("STARTD_JOB_ATTRS")},
      system_job_attributes{configuration.list("SYSTEM_STARTD_JOB_ATTRS")} {
  settings.threads = 1;  // A simulated cycle is over before another thread could help.
  for (cycle::Partition& partition : settings.partitions) partition.settings.threads = 1;
  if (claim_worklife < 0) claim_worklife.reset();
  if (const auto grants = number_for("SCHEDD", "ParleyGrants", configuration)) all_take_grants = *grants != 0;
  std::ranges::move(configuration.list("STARTD_JOB_EXPRS"), std::back_inserter(site_job_attributes));

  for (const auto& [request, step] :
       {std::pair{"RequestCpus", 1}, {"RequestMemory", 128}, {"RequestDisk", 1024}}) {
    roundings[request] = &settings.expressions->parse(fmt::format("quantize({}, {{{}}})", request, step),
                                                      classad::Syntax::new_strings);
  }
  for (const std::string& name : configuration.names()) {
    const std::string_view macro = std::string_view{name}.substr(name.find('.') + 1);
    if (!ascii::istarts_with(macro, kRoundingPrefix)) continue;
    if (const auto* rounding =
            configuration.expression(name_for("STARTD", macro, configuration), *settings.expressions))
      roundings[std::string{macro.substr(kRoundingPrefix.size())}] = rounding;
  }
}

bool is_modelled(std::string_view macro) {
  constexpr std::array kMacros{
      "NEGOTIATOR_INTERVAL", "NEGOTIATOR_MIN_INTERVAL",       "NEGOTIATOR_CYCLE_DELAY", "CLAIM_WORKLIFE",
      "PARLEY_CLAIM_LIFE",   "CLAIM_PARTITIONABLE_LEFTOVERS", "ParleyGrants",           "STARTD_JOB_ATTRS",
      "STARTD_JOB_EXPRS",    "SYSTEM_STARTD_JOB_ATTRS"};
  macro.remove_prefix(macro.find('.') + 1);
  return ascii::istarts_with(macro, kRoundingPrefix) ||
         std::ranges::any_of(kMacros, [&](std::string_view each) { return ascii::iequals(each, macro); });
}

}  // namespace parley::simulation
