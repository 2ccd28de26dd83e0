#include "negotiator/match/index/formula.hpp"

#include <algorithm>

#include "negotiator/ads/attributes.hpp"
#include "negotiator/match/clauses.hpp"
#include "negotiator/match/index/term_splitter.hpp"

namespace parley::match {
namespace {

const Ad& no_ad() {
  static const Ad empty;
  return empty;
}

/// Two bits that tell a slot from a job, and for a job which slots it is to meet.
unsigned kind_of(const Formulas::Holder& holder) {
  return holder.side == Side::slot ? 3 : static_cast<unsigned>(holder.subset);
}

}  // namespace

Value SlotTerm::evaluate(const Ad& slot, classad::Evaluator& evaluator) const {
  if (expr == nullptr) return evaluator.attribute(name, slot);
  return written_in == Side::slot ? evaluator.evaluate(*expr, slot, &no_ad())
                                  : evaluator.evaluate(*expr, no_ad(), &slot, classad::Author::watched);
}

Value Formula::evaluate_job_term(const Expr& term, const Ad& job, classad::Evaluator& evaluator) const {
  // Most terms just name a number of the job.
  const auto named = as_plain_reference(term);
  const Expr* definition = named && named->name != attr::kCurrentTime ? job.find(named->name) : nullptr;
  if (definition != nullptr && definition->kind == classad::Kind::literal)
    return evaluator.evaluate(*definition, job);
  return side == Side::job ? evaluator.evaluate(term, job, &no_ad())
                           : evaluator.evaluate(term, no_ad(), &job);
}

Lookups::Lookup Lookups::find(const Ad& ad, const Name& name, bool falls_through) {
  const Expr* definition = ad.find(name);
  if (definition != nullptr && !definition->constant)
    return {name, falls_through, Found::expression, definition};
  return {name, falls_through, definition == nullptr && falls_through ? Found::missing : Found::own_value,
          nullptr};
}

Lookups::Lookup Lookups::look_up(const Ad& ad, const Name& name, bool falls_through) {
  const Lookup lookup = find(ad, name, falls_through);
  add(lookup);
  return lookup;
}

void Lookups::add(const Lookup& lookup) {
  // Repeats are harmless, so a long list is not searched for them.
  const auto searched = std::span{lookups_}.first(std::min<std::size_t>(lookups_.size(), 64));
  if (std::ranges::find(searched, lookup) == searched.end()) lookups_.push_back(lookup);
}

void Lookups::add(const Lookups& others) {
  for (const Lookup& lookup : others.lookups_) add(lookup);
}

bool Lookups::same_in(const Ad& ad) const {
  return std::ranges::all_of(
      lookups_, [&](const Lookup& each) { return find(ad, each.name, each.falls_through) == each; });
}

const Formula& Formulas::of(const Expr& expr, const Holder& holder, Lookups* lookups) {
  const auto place = (address(&expr) << 2) + kind_of(holder);
  const auto use = [&](const Recent& chosen) -> const Formula& {
    if (lookups != nullptr) lookups->add(chosen.lookups);
    return *chosen.formula;
  };
  for (const Recent& each : recent_[place]) {
    if (each.lookups.same_in(holder.ad)) return use(each);
  }
  Split split = split_into_terms(expr, holder, *dependencies_);
  if (split.after_guard != nullptr)
    split.formula.after_guard = &of(*split.after_guard, holder, &split.lookups);
  split.structure.push_back(address(split.formula.after_guard));
  const auto [entry, fresh] = by_structure_.try_emplace(std::move(split.structure));
  if (fresh) entry->second = &formulas_.emplace_back(std::move(split.formula));
  auto& recent = recent_[place];
  if (recent.size() == limits_->recent_formulas) {
    recent.pop_back();
    ++statistics_->formulas_dropped;
  }
  return use(*recent.insert(recent.begin(), {std::move(split.lookups), entry->second}));
}

const std::vector<const Formula*>& Formulas::clauses(const Expr& expr, const Holder& holder,
                                                     Lookups* lookups) {
  LatestClauses& latest = latest_clauses_[kind_of(holder)];
  if (latest.expr != &expr || !latest.lookups.same_in(holder.ad)) {
    latest.expr = nullptr;
    latest.lookups.clear();
    latest.formulas.clear();
    const auto definition_of = [&](const Name& name, const Clause& /*part*/) {
      return latest.lookups.look_up(holder.ad, name, false).expression;
    };
    for_each_clause({&expr, {}}, definition_of, [&](const Clause& clause) {
      latest.formulas.push_back(&of(*clause.expr, holder, &latest.lookups));
    });
    latest.expr = &expr;
  }
  if (lookups != nullptr) lookups->add(latest.lookups);
  return latest.formulas;
}

}  // namespace parley::match
