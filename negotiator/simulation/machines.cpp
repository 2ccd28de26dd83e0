#include "negotiator/simulation/machines.hpp"

#include <algorithm>

#include "negotiator/ads/slot_ad.hpp"
#include "negotiator/pool/files/dump.hpp"

namespace parley::simulation {
namespace {

/// Whether the attribute tells of the jobs that the slot had when it was dumped.
bool is_of_former_jobs(const classad::Name& name) {
  constexpr std::array<classad::Name, 6> kOthers{attr::kJobStart,    attr::kRemoteScheddName,
                                                 attr::kSpreadSet,   attr::kAllowedJobDuration,
                                                 attr::kGlobalJobId, attr::kWorkingCm};
  return std::ranges::count(SlotAd::kOfClaim, name) + std::ranges::count(kOthers, name) > 0 ||
         name.spelling().starts_with("Child");
}

}  // namespace

double Machine::amount_of(const classad::Name& resource, const match::Amounts& some) const {
  const auto found = std::ranges::find(resources->list, resource, &match::Resource::name);
  return found != resources->list.end() ? some[found - resources->list.begin()] : 0;
}

Machines::Machines(const classad::AdFile& dump, const cycle::CycleSettings& settings,
                   classad::ExprPool& expressions)
    : dumped_{pool::snapshot_of_dumps(dump, {}, settings, 0, expressions, arena_, {})},
      vacant_{dumped_, settings} {
  classad::Evaluator evaluator{settings.environment(0)};
  for (const classad::Ad& vacant : vacant_.ads) {
    const SlotAd slot{vacant, evaluator};
    if (AdReader{vacant, evaluator}.holds(classad::Name{"BackfillSlot"})) {
      ++backfill_slots_;
      continue;
    }
    const match::Resources& resources = catalog_.of(vacant, evaluator);
    Machine machine{.name = std::string{slot.name()},
                    .ad = vacant,
                    .resources = &resources,
                    .amounts = {},
                    .is_partitionable = slot.is_partitionable(),
                    .has_consumption_policy = match::has_consumption_policy(vacant, resources)};
    for (const match::Resource& resource : resources.list)
      machine.amounts.push_back(std::max(0.0, AdReader{vacant, evaluator}.number(resource.name).value_or(0)));
    machine.ad = in_one_layer(completed(machine, expressions));
    machine.lists_children = SlotAd{machine.ad, evaluator}.holds(attr::kPslotRollupInformation);
    machines_.push_back(std::move(machine));
  }
  if (machines_.empty())
    throw InputError{{dump.name}, "there are no slots; expected what `condor_status -long` prints"};
}

double Machines::total_of(const classad::Name& resource, const classad::Expr* constraint) const {
  classad::Evaluator evaluator;
  double total = 0;
  for (const Machine& machine : machines_) {
    if (SlotAd{machine.ad, evaluator}.passes(constraint))
      total += machine.amount_of(resource, machine.amounts);
  }
  return total;
}

// Every cycle reads these ads, and does so fastest if they have one layer and share their layouts.
classad::Ad Machines::in_one_layer(const classad::Ad& slot) {
  std::vector<classad::Name> names;
  std::vector<const classad::Expr*> definitions;
  for (const classad::Ad* layer = &slot; layer != nullptr; layer = layer->base()) {
    for (const classad::Name& name : layer->layout().names()) {
      if (is_of_former_jobs(name)) continue;
      names.push_back(vocabulary_.name(name.spelling()));
      definitions.push_back(slot.find(name));
    }
  }
  const classad::Layout& layout = vocabulary_.settle(names, definitions);
  return {layout, arena_.copy<const classad::Expr*>(definitions).data()};
}

// A startd has a Rank, lists its dynamic slots, and refuses a job that is too large. An ad that was abridged
// may not say so.
classad::Ad Machines::completed(const Machine& machine, classad::ExprPool& expressions) {
  classad::AdBuilder layer{arena_};
  if (!machine.ad.defines(attr::kRank)) layer.set(attr::kRank.spelling(), classad::Value::real(0));
  if (machine.is_partitionable && !machine.ad.defines(attr::kPslotRollupInformation))
    layer.set(attr::kPslotRollupInformation.spelling(), classad::Value::boolean(true));
  const classad::Expr* own = machine.ad.find(attr::kRequirements);
  if (own == nullptr || machine.has_consumption_policy || machine.ad.defines(attr::kWithinResourceLimits))
    return layer.build(&machine.ad);
  std::string requirements = "MY.ParleyRequirements";
  for (const match::Resource& resource : machine.resources->list) {
    if (machine.ad.defines(resource.name))
      requirements +=
          fmt::format(" && (TARGET.{} ?: 0) <= MY.{}", resource.request.spelling(), resource.name.spelling());
  }
  return layer.set("ParleyRequirements", *own)
      .set(attr::kRequirements.spelling(), expressions.parse(requirements, classad::Syntax::new_strings))
      .build(&machine.ad);
}

}  // namespace parley::simulation
