#include "negotiator/match/slot.hpp"

#include <algorithm>

namespace parley::match {

void Slot::partition(const Ad& advertised, const Resources& named, bool carve,
                     classad::Evaluator& evaluator) {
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
  for (const ChildIndex victim : match.victims) children[victim].spoken_for = true;
  if (!carved) {
    claims = 0;
    return;
  }
  --claims;
  for (std::size_t i = 0; i < left.size(); ++i) {
    double freed = 0;
    for (const ChildIndex victim : match.victims) freed += children[victim].amounts[i];
    // What the victims free beyond the request is not there until they have gone.
    left[i] -= std::max(0.0, match.amounts[i] - freed);
    overlay.set(i, amount_value(left[i]));
  }
}

}  // namespace parley::match
