#include "negotiator/pool/live/significant_attributes.hpp"

#include <set>

#include <fmt/core.h>

#include "classad/literal_text.hpp"
#include "negotiator/ads/attributes.hpp"
#include "negotiator/cycle/model/attributes_used.hpp"

namespace parley::pool {
namespace {

constexpr std::int64_t kDay = 86'400;

// Parley supplies these itself.
bool is_supplied(const classad::Name& name) {
  return name == attr::kCurrentTime || std::ranges::count(cycle::kAddedToRequests, name) > 0 ||
         std::ranges::count(cycle::kAddedToClaimedSlots, name) > 0;
}

Names requests_for(const LiveSlots& slots, std::span<const std::string_view> prefixes) {
  Names names;
  match::ResourceCatalog catalog;
  classad::Evaluator evaluator;
  const match::Resources* previous = nullptr;
  for (const LiveSlot& slot : slots) {
    const match::Resources& resources = catalog.of(slot.wire.ad, evaluator);
    if (std::exchange(previous, &resources) == &resources) continue;
    for (const match::Resource& resource : resources.list) {
      names.emplace(resource.request.spelling());
      for (const std::string_view prefix : prefixes)
        names.insert(fmt::format("{}{}", prefix, resource.request.spelling()));
    }
  }
  return names;
}

}  // namespace

SignificantAttributes::SignificantAttributes(const config::Configuration& configuration) {
  for (std::string& name : configuration.list("REMOVE_SIGNIFICANT_ATTRIBUTES"))
    removed_.insert(std::move(name));
  for (const auto* knob : {"STARTD_JOB_ATTRS", "SYSTEM_STARTD_JOB_ATTRS", "STARTD_JOB_EXPRS"}) {
    for (std::string& name : configuration.list(knob)) copied_to_slots_.insert(std::move(name));
  }
  constexpr std::string_view kKnob = "REMOVE_SIGNIFICANT_ATTRIBUTES_REGEX";
  try {
    if (const auto pattern = configuration.text(kKnob)) removed_pattern_.emplace(*pattern, "i");
  } catch (const InputError& error) {
    throw InputError{
        configuration.diagnostic(kKnob, fmt::format("{}: {}", kKnob, error.diagnostic().message))};
  }
}

Names SignificantAttributes::of(const LiveSlots& slots, const cycle::CycleSettings& settings) const {
  std::set<const classad::Expr*> of_policy;
  for (const cycle::CycleSettings* each : settings.in_force()) {
    of_policy.insert({each->rules.pre_job_rank, each->rules.post_job_rank});
    if (each->consider_preemption) of_policy.insert({each->rules.may_preempt, each->rules.preemption_rank});
  }

  ReferenceFinder finder;
  for (const LiveSlot& slot : slots) {
    for (const WireLine* line : slot.wire.lines) finder.add(*line->definition, slot.wire.ad);
    for (const auto& [name, expr] : settings.match_expressions) finder.add(*expr, slot.wire.ad);
  }
  // These come last, since a slot may have the very same expression, for which the exception does not hold.
  for (const LiveSlot& slot : slots) {
    for (const classad::Expr* expr : of_policy) finder.add(*expr, slot.wire.ad, &copied_to_slots_);
  }
  for (const match::Mention& mention : cycle::read_of_jobs(settings).names) finder.found.insert(mention.name);

  Names names;
  for (const classad::Name& name : cycle::kAlwaysReadOfJobs) names.emplace(name.spelling());
  const Names requests = requests_for(slots, settings.needs.request_prefixes);
  for (const std::string& request : requests) finder.found.emplace(request);
  for (const classad::Name& name : finder.found) {
    const std::string_view text = name.spelling();
    const bool removed =
        removed_.contains(text) || (removed_pattern_ && removed_pattern_->search(text).found());
    if (!removed && classad::is_identifier(text) && !is_supplied(name)) names.emplace(text);
  }
  return names;
}

bool RecentNames::add(const Names& names, std::int64_t now) {
  bool any_new = false;
  for (const std::string& name : names) any_new |= last_wanted_.insert_or_assign(name, now).second;
  std::erase_if(last_wanted_, [&](const auto& entry) { return std::abs(now - entry.second) > kDay; });
  return any_new;
}

std::string RecentNames::joined(std::string_view separator) const {
  std::string text;
  for (const auto& [name, when] : last_wanted_) text.append(text.empty() ? "" : separator).append(name);
  return text;
}

}  // namespace parley::pool
