#include "negotiator/match/clauses.hpp"

#include "negotiator/ads/attributes.hpp"

namespace parley::match {

std::vector<Clause> clauses_of(const classad::Ad& ad) {
  constexpr std::string_view kOutermost = "Requirements";
  const classad::Expr* requirements = ad.find(attr::kRequirements);
  if (requirements == nullptr) return {};
  // A constant that Requirements names directly, as in START = false, is a clause within that attribute.
  // Further in, the name of a constant tells a reader more than its value.
  const auto definition_of = [&](const classad::Name& name, const Clause& part) {
    const classad::Expr* definition = ad.find(name);
    return definition != nullptr && (!definition->constant || part.within == kOutermost) ? definition
                                                                                         : nullptr;
  };
  std::vector<Clause> clauses;
  for_each_clause({requirements, kOutermost}, definition_of,
                  [&](const Clause& clause) { clauses.push_back(clause); });
  return clauses;
}

}  // namespace parley::match
