#include "negotiator/match/slot.hpp"

#include <algorithm>
#include <cassert>

namespace parley::match {

void Slot::partition(const Ad& advertised, const Resources& named, bool carve,
                     classad::Evaluator& evaluator) {
  assert(resources == nullptr);
  resources = &named;
  carved = carve;
  if (carve) overlay.reset(*named.names_and_consumptions);
  for (const Resource& resource : named.list) {
    const Value amount = evaluator.attribute(resource.name, advertised);
    if (carve) {
      const Expr* consumption = advertised.find(resource.consumption);
      overlay.set(left.size(), amount.number() ? amount : Value::integer(0));
      overlay.set(named.list.size() + left.size(),
                  consumption != nullptr ? *consumption : *resource.as_requested);
    }
    left.push_back(amount.number().value_or(0));
  }
  ad = carve ? overlay.over(advertised) : advertised;
}

void Slot::take(const Candidate& match) {
  assert(claims > 0);
  for (const ChildIndex victim : match.victims) {
    assert(!children[victim].spoken_for);
    children[victim].spoken_for = true;
  }
  if (!carved) {
    claims = 0;
    return;
  }
  assert(match.amounts.size() == left.size());
  --claims;
  for (std::size_t i = 0; i < left.size(); ++i) {
    double freed = 0;
    for (const ChildIndex victim : match.victims) freed += children[victim].amounts[i];
    // If the victims free more than the job takes, the excess cannot be matched until they have left.
    left[i] -= std::max(0.0, match.amounts[i] - freed);
    overlay.set(i, amount_value(left[i]));
  }
}

}  // namespace parley::match
