#include "negotiator/match/index/formula.hpp"

#include <algorithm>

#include "negotiator/match/clauses.hpp"
#include "negotiator/match/index/splitter.hpp"

namespace parley::match {
namespace {

constexpr std::size_t kRecentPerExpression = 4;

const Ad& no_ad() {
  static const Ad empty;
  return empty;
}

}  // namespace

Value SlotTerm::evaluate(const Ad& slot, classad::Evaluator& evaluator) const {
  if (expr == nullptr) return evaluator.attribute(name, slot);
  return written_in == Side::slot ? evaluator.evaluate(*expr, slot, &no_ad())
                                  : evaluator.evaluate(*expr, no_ad(), &slot);
}

Value Formula::evaluate_job_term(const Expr& term, const Ad& job, classad::Evaluator& evaluator) const {
  return side == Side::job ? evaluator.evaluate(term, job, &no_ad())
                           : evaluator.evaluate(term, no_ad(), &job);
}

Readings::Reading Readings::look(const Ad& ad, const Name& name, bool falls_through) {
  const Expr* definition = ad.find(name);
  if (definition != nullptr && !definition->constant)
    return {name, falls_through, Found::expression, definition};
  return {name, falls_through, definition == nullptr && falls_through ? Found::missing : Found::own_value,
          nullptr};
}

Readings::Reading Readings::read(const Ad& ad, const Name& name, bool falls_through) {
  const Reading reading = look(ad, name, falls_through);
  add(reading);
  return reading;
}

void Readings::add(const Reading& reading) {
  // Repeats are harmless, so a long list is not searched for them.
  const auto searched = std::span{readings_}.first(std::min<std::size_t>(readings_.size(), 64));
  if (std::ranges::find(searched, reading) == searched.end()) readings_.push_back(reading);
}

void Readings::add(const Readings& others) {
  for (const Reading& reading : others.readings_) add(reading);
}

bool Readings::hold_in(const Ad& ad) const {
  return std::ranges::all_of(
      readings_, [&](const Reading& each) { return look(ad, each.name, each.falls_through) == each; });
}

const Formula& Formulas::of(const Expr& expr, const Holder& holder, Readings* readings) {
  // Nodes are aligned, so the low bits of the address are free.
  const auto place =
      (address(&expr) << 2) + (holder.side == Side::slot ? 3 : static_cast<unsigned>(holder.among));
  const auto use = [&](const Recent& chosen) -> const Formula& {
    if (readings != nullptr) readings->add(chosen.readings);
    return *chosen.formula;
  };
  for (const Recent& each : recent_[place]) {
    if (each.readings.hold_in(holder.ad)) return use(each);
  }
  Split split = split_into_terms(expr, holder, *dependencies_);
  if (split.unless_guard != nullptr)
    split.formula.unless_guard = &of(*split.unless_guard, holder, &split.readings);
  split.structure.push_back(address(split.formula.unless_guard));
  const auto [entry, fresh] = by_structure_.try_emplace(std::move(split.structure));
  if (fresh) entry->second = &formulas_.emplace_back(std::move(split.formula));
  auto& recent = recent_[place];
  if (recent.size() == kRecentPerExpression) recent.pop_back();
  return use(*recent.insert(recent.begin(), {std::move(split.readings), entry->second}));
}

std::vector<const Formula*> Formulas::clauses(const Expr& expr, const Holder& holder, Readings* readings) {
  Readings unwanted;
  std::vector<const Formula*> found;
  const auto definition_of = [&](const Name& name, const Clause& /*part*/) {
    return (readings != nullptr ? *readings : unwanted).read(holder.ad, name, false).expression;
  };
  for_each_clause({&expr, {}}, definition_of,
                  [&](const Clause& clause) { found.push_back(&of(*clause.expr, holder, readings)); });
  return found;
}

}  // namespace parley::match
