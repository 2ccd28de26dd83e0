#include "negotiator/match/index/binder.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace parley::match {

Binder::Binder(const Rows& rows, const MatcherInputs& inputs, const Mentions& computed_names)
    : inputs_{inputs}, computed_names_{computed_names}, workspace_{rows, inputs.evaluator} {}

void Binder::add(Filter& filter, const Formula& clause, const Subject& subject) {
  if (clause.guard != nullptr &&
      (clause.side == Side::job || !leads_to_slot(clause.job_term_mentions, subject))) {
    const Value guard = evaluate(clause, *clause.guard, subject.job);
    if (guard.holds()) return;
    if (guard.number() || guard.is(classad::Type::undefined))
      return add(filter, *clause.unless_guard, subject);
  }
  if (const auto wanted = interval(clause, subject)) {
    filter.add(column(clause.comparison->slot_term, clause.comparison->changes), *wanted);
  } else {
    filter.tests.push_back(&test(clause, subject));
  }
}

Test& Binder::test(const Formula& clause, const Subject& subject) {
  return bind(tests_, clause, Reading::truth, subject);
}

Measure& Binder::measure(const Formula& rank, Reading reading, const Subject& subject) {
  return bind(measures_, rank, reading, subject);
}

NumberColumn& Binder::column(const SlotTerm& term, bool changes) {
  auto& column = columns_[term.identity()];
  if (column) return *column;
  const bool falls = term.expr == nullptr && inputs_.dependencies.is_only_carved(term.name);
  const Trend changing = falls ? Trend::falls : Trend::varies;
  column = std::make_unique<NumberColumn>(term, changes ? changing : Trend::fixed, workspace_);
  return *column;
}

bool Binder::leads_to_slot(const Mentions& mentions, const Subject& subject) {
  return std::ranges::any_of(mentions.names, [&](const Mention& mention) {
    const Expr* definition = subject.job.find(mention.name);
    if (definition == nullptr || definition->constant) return false;
    Dependencies& dependencies = inputs_.dependencies;
    const Reach reach =
        dependencies.reach(dependencies.mentions(*definition), Side::job, &subject.job, subject.among);
    return reach.reads_slot || reach.traits.any();
  });
}

template <typename Kind>
Kind& Binder::bind(KeyMap<std::unique_ptr<Kind>>& known, const Formula& formula, Reading reading,
                   const Subject& subject) {
  BindingTerms terms = identify(formula, reading, subject);
  if (const auto found = known.find(key_); found != known.end()) return *found->second;
  if (const bool per_slot = key_.back() != 0; !per_slot) terms.signatures = &signatures(formula);
  return *known.emplace(key_, std::make_unique<Kind>(terms, workspace_)).first->second;
}

// Leaves in key_ what the job contributes to the formula, and last whether every slot is a case of its own.
BindingTerms Binder::identify(const Formula& formula, Reading reading, const Subject& subject) {
  BindingTerms terms{&formula,
                     reading,
                     nullptr,
                     formula.changes,
                     formula.reads_usage,
                     formula.side == Side::job ? subject.budget : StepBudget::kSteps};
  key_.assign({address(&formula), static_cast<std::uint64_t>(reading)});
  const bool entangled = formula.side == Side::slot && leads_to_slot(formula.job_term_mentions, subject);
  if (!entangled) {
    for (const Expr* term : formula.job_terms) {
      const Value value = evaluate(formula, *term, subject.job);
      workspace_.dictionary.append(key_, value, inputs_.evaluator.limit_hit() != classad::Limit::none);
    }
  }
  if (entangled || formula.per_slot) {
    Mentions roots = formula.uncut;
    const auto add = [&](const Mentions& more) {
      roots.names.insert(roots.names.end(), more.names.begin(), more.names.end());
    };
    if (entangled) add(formula.job_term_mentions);
    Reach reach = inputs_.dependencies.reach(roots, formula.side, &subject.job);
    if (reach.traits.computed_names && !computed_names_.names.empty()) {
      add(computed_names_);
      reach = inputs_.dependencies.reach(roots, formula.side, &subject.job);
    }
    append_definitions(key_, reach, subject.job, workspace_.dictionary);
    terms.changes = true;
    terms.reads_usage |= reach.traits.usage;
  }
  key_.push_back((entangled ? 2 : 0) + (formula.per_slot ? 1 : 0));
  return terms;
}

std::optional<Interval> Binder::interval(const Formula& clause, const Subject& subject) {
  if (!clause.comparison || (clause.side == Side::slot && leads_to_slot(clause.job_term_mentions, subject)))
    return std::nullopt;
  const auto limit = evaluate(clause, *clause.comparison->job_term, subject.job).number();
  // Beyond 2^53 integers compare exactly, and doubles do not.
  if (!limit || !(std::abs(*limit) < 0x1p53)) return std::nullopt;
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  switch (clause.comparison->op) {
    case classad::Op::less:
      return Interval{-kInfinity, std::nextafter(*limit, -kInfinity)};
    case classad::Op::less_equal:
      return Interval{-kInfinity, *limit};
    case classad::Op::greater:
      return Interval{std::nextafter(*limit, kInfinity), kInfinity};
    case classad::Op::greater_equal:
      return Interval{*limit, kInfinity};
    default:
      return Interval{*limit, *limit};
  }
}

Value Binder::evaluate(const Formula& formula, const Expr& job_term, const Ad& job) {
  if (ran_away_) return Value::error();
  const Value value = formula.evaluate_job_term(job_term, job, inputs_.evaluator);
  ran_away_ = StepBudget::ran_away(inputs_.evaluator);
  return value;
}

SignatureColumn& Binder::signatures(const Formula& formula) {
  Key key;
  std::ranges::transform(formula.slot_terms, std::back_inserter(key), &SlotTerm::identity);
  auto& column = signatures_[key];
  if (!column) column = std::make_unique<SignatureColumn>(formula.slot_terms, formula.changes, workspace_);
  return *column;
}

}  // namespace parley::match
