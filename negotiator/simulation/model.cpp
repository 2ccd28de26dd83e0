#include "negotiator/simulation/model.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "config/constant.hpp"

namespace parley::simulation {
namespace {

/// A macro that another daemon reads.
struct Macro {
  std::string_view daemon;
  std::string_view name;

  /// The name under which the daemon finds it.
  [[nodiscard]] std::string name_in(const config::Configuration& configuration) const {
    const std::string prefixed = fmt::format("{}.{}", daemon, name);
    return configuration.place_of(prefixed) ? prefixed : std::string{name};
  }
  /// Whether the name, with any prefix that holds for the daemon, starts with this one's.
  [[nodiscard]] bool begins(std::string_view other) const {
    return ascii::istarts_with(other, name) || ascii::istarts_with(other, fmt::format("{}.{}", daemon, name));
  }
};

constexpr Macro kWorklife{"STARTD", "CLAIM_WORKLIFE"};
constexpr Macro kRoundingPrefix{"STARTD", "MODIFY_REQUEST_EXPR_"};
constexpr Macro kLeftovers{"SCHEDD", "CLAIM_PARTITIONABLE_LEFTOVERS"};
constexpr Macro kGrants{"SCHEDD", "ParleyGrants"};

std::optional<std::int64_t> as_integer(std::string_view text) {
  config::Budget budget;
  return config::truth_word(text) ? std::nullopt : config::evaluate_constant(text, budget).integer;
}

std::optional<bool> as_boolean(std::string_view text) {
  if (const auto word = config::truth_word(text)) return word;
  const auto number = as_integer(text);
  return number ? std::optional{*number != 0} : std::nullopt;
}

/// Nothing if the macro is not set. `parse` gives nothing for a text that is not `expected`.
template <typename T>
std::optional<T> read(const Macro& macro, const config::Configuration& configuration,
                      std::optional<T> (*parse)(std::string_view), std::string_view expected) {
  const std::string name = macro.name_in(configuration);
  const std::string text = configuration.text(name).value_or("");
  if (text.empty()) return std::nullopt;
  if (const auto value = parse(text)) return value;
  throw InputError{
      configuration.diagnostic(name, fmt::format("{} must be {}, not '{}'", name, expected, text))};
}

}  // namespace

Model::Model(const config::Configuration& configuration)
    : settings{configuration},
      reading_threads{settings.threads},
      intervals{pool::CycleIntervals::from(configuration)},
      claim_life{configuration.optional_integer("PARLEY_CLAIM_LIFE")},
      site_job_attributes{configuration.list("STARTD_JOB_ATTRS")},
      system_job_attributes{configuration.list("SYSTEM_STARTD_JOB_ATTRS")} {
  settings.threads = 1;  // A simulated cycle is over before another thread could help.
  for (cycle::Partition& partition : settings.partitions) partition.settings.threads = 1;
  std::ranges::move(configuration.list("STARTD_JOB_EXPRS"), std::back_inserter(site_job_attributes));

  // The negotiator's prefixes do not hold for the other daemons.
  const config::Configuration others = configuration.for_tool();
  if (const std::int64_t life = read(kWorklife, others, as_integer, "a number of seconds").value_or(1200);
      life >= 0)
    claim_worklife = std::min(life, kMaxSeconds);
  claims_leftovers = read(kLeftovers, others, as_boolean, "true or false").value_or(settings.weighted_slots);
  all_take_grants = read(kGrants, others, as_boolean, "true or false");
  for (const auto& [request, step] :
       {std::pair{"RequestCpus", 1}, {"RequestMemory", 128}, {"RequestDisk", 1024}}) {
    roundings[request] = &settings.expressions->parse(fmt::format("quantize({}, {{{}}})", request, step),
                                                      classad::Syntax::new_strings);
  }
  for (const std::string& name : others.names()) {
    if (!kRoundingPrefix.begins(name)) continue;
    const Macro macro{kRoundingPrefix.daemon, std::string_view{name}.substr(name.find('.') + 1)};
    if (const auto* rounding = others.expression(macro.name_in(others), *settings.expressions))
      roundings[std::string{macro.name.substr(kRoundingPrefix.name.size())}] = rounding;
  }
}

bool is_modelled(std::string_view macro) {
  constexpr std::array kKnobs{"NEGOTIATOR_INTERVAL",    "NEGOTIATOR_MIN_INTERVAL", "NEGOTIATOR_CYCLE_DELAY",
                              "PARLEY_CLAIM_LIFE",      "STARTD_JOB_ATTRS",        "STARTD_JOB_EXPRS",
                              "SYSTEM_STARTD_JOB_ATTRS"};
  const std::string_view bare = macro.substr(macro.find('.') + 1);
  const auto is_it = [&](const Macro& each) { return each.begins(macro) && bare.size() == each.name.size(); };
  return kRoundingPrefix.begins(macro) ||
         std::ranges::any_of(std::array{kWorklife, kLeftovers, kGrants}, is_it) ||
         std::ranges::any_of(kKnobs, [&](std::string_view each) { return ascii::iequals(each, macro); });
}

}  // namespace parley::simulation
