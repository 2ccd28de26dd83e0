#include "negotiator/cycle/state/pool_resources.hpp"

#include <algorithm>

#include "accounting/ledger/holding.hpp"
#include "classad/ascii.hpp"
#include "negotiator/ads/ad_reader.hpp"
#include "negotiator/ads/attributes.hpp"
#include "negotiator/match/overlay.hpp"

namespace parley::cycle {
namespace {

// Every slot and submitter pays for each resource, so a bad ad must not add them without end.
constexpr std::size_t kMaxResources = 64;
constexpr double kMaxAmount = 1e18;

Amounts reordered(const Amounts& amounts, std::span<const match::Resource> from,
                  std::span<const match::Resource> to) {
  Amounts result;
  for (const match::Resource& resource : to) {
    const auto found = std::ranges::find(from, resource.name, &match::Resource::name);
    result.push_back(found != from.end() ? std::min(amounts[found - from.begin()], kMaxAmount) : 0);
  }
  return result;
}

}  // namespace

PoolResources::PoolResources(AdvertisedSlots slots, const classad::Environment& environment) {
  classad::Evaluator evaluator{environment};
  const auto enter = [&](const match::Resources& named) {
    for (const match::Resource& resource : named.list) {
      if (list_.size() < kMaxResources &&
          std::ranges::count(list_, resource.name, &match::Resource::name) == 0)
        list_.push_back(resource);
    }
  };
  if (slots.empty()) enter(catalog_.of({}, evaluator));
  const match::Resources* previous = nullptr;
  for (const AdvertisedSlot& slot : slots) {
    const match::Resources& named = catalog_.of(slot.ad, evaluator);
    if (std::exchange(previous, &named) != &named) enter(named);
  }
}

Amounts PoolResources::by_name(const std::map<std::string, double>& amounts) const {
  Amounts ordered = nothing();
  for (std::size_t i = 0; i < ordered.size(); ++i) {
    if (const auto found = amounts.find(name(i)); found != amounts.end()) ordered[i] = found->second;
  }
  return ordered;
}

double PoolResources::cores_in(const Amounts& amounts) const {
  const auto cores = find(attr::kCpus);
  return cores ? amounts[*cores] : 0;
}

std::optional<std::size_t> PoolResources::find(const classad::Name& name) const {
  const auto found = std::ranges::find(list_, name, &match::Resource::name);
  return found != list_.end() ? std::optional<std::size_t>{found - list_.begin()} : std::nullopt;
}

std::optional<double> PoolResources::weigh(const classad::Expr& weight, const Amounts& amounts,
                                           const classad::Ad& ad, classad::Evaluator& evaluator) const {
  classad::Arena arena;
  classad::AdBuilder layer{arena};
  for (std::size_t i = 0; i < list_.size(); ++i)
    layer.set(list_[i].name.spelling(), match::amount_value(amounts[i]));
  const auto number = evaluator.evaluate(weight, layer.build(&ad)).number();
  return number && accounting::is_usable_weight(*number) ? number : std::nullopt;
}

Amounts PoolResources::from_slot_order(const match::Resources& named, const Amounts& amounts) const {
  return reordered(amounts, named.list, list_);
}

Amounts PoolResources::to_slot_order(const match::Resources& named, const Amounts& amounts) const {
  return reordered(amounts, list_, named.list);
}

std::string PoolResources::name(std::size_t resource) const {
  return ascii::lower(list_[resource].name.spelling());
}

Amounts PoolResources::read(const classad::Ad& ad, classad::Name match::Resource::* name,
                            classad::Evaluator& evaluator) const {
  Amounts amounts;
  for (const match::Resource& resource : list_) {
    const double amount = AdReader{ad, evaluator}.number(resource.*name).value_or(0);
    amounts.push_back(amount > 0 ? std::min(amount, kMaxAmount) : 0);
  }
  return amounts;
}

}  // namespace parley::cycle
