#include "negotiator/match/index/binder.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace parley::match {

Binder::Binder(CacheContext& context, const MatcherInputs& inputs, const Mentions& computed_names)
    : inputs_{inputs}, computed_names_{computed_names}, context_{context} {}

void Binder::add(Conjunction& conjunction, const Formula& clause, const JobView& view) {
  if (clause.guard != nullptr &&
      (clause.side == Side::job || !leads_to_slot(clause.job_term_mentions, view))) {
    const Value guard = evaluate(clause, *clause.guard, view.job);
    if (guard.holds()) return;
    if (guard.number() || guard.is(classad::Type::undefined))
      return add(conjunction, *clause.after_guard, view);
  }
  if (const auto range = interval(clause, view)) {
    conjunction.add(column(clause.comparison->slot_term, clause.comparison->changes), *range);
  } else {
    conjunction.clauses.push_back(&bind_clause(clause, view));
  }
}

ClauseBinding& Binder::bind_clause(const Formula& clause, const JobView& view) {
  return bind(clauses_, clause, ResultKind::truth, view);
}

RankBinding& Binder::bind_rank(const Formula& rank, ResultKind result_kind, const JobView& view) {
  return bind(ranks_, rank, result_kind, view);
}

NumberColumn& Binder::column(const SlotTerm& term, bool changes) {
  auto& column = columns_[term];
  if (column) return *column;
  const bool falls = term.expr == nullptr && inputs_.dependencies.is_only_carved(term.name);
  const Trend changing = falls ? Trend::falls : Trend::varies;
  column = std::make_unique<NumberColumn>(term, changes ? changing : Trend::fixed, context_);
  return *column;
}

bool Binder::leads_to_slot(const Mentions& mentions, const JobView& view) {
  return std::ranges::any_of(mentions.names, [&](const Mention& mention) {
    const Expr* definition = view.job.find(mention.name);
    if (definition == nullptr || definition->constant) return false;
    Dependencies& dependencies = inputs_.dependencies;
    const Reach reach =
        dependencies.reach(dependencies.mentions(*definition), Side::job, &view.job, view.subset);
    return reach.reads_slot || reach.traits.any();
  });
}

template <typename Kind>
Kind& Binder::bind(Bindings<Kind>& known, const Formula& formula, ResultKind result_kind,
                   const JobView& view) {
  if (formula.ignores_job()) {
    if (const auto found = known.of_any_job.find({&formula, result_kind}); found != known.of_any_job.end())
      return *found->second;
  }
  BindingSpec spec = identify(formula, result_kind, view);
  std::unique_ptr<Kind>& binding = known.by_key[key_];
  if (binding) return *binding;
  if (const bool per_slot = key_.back() != 0; !per_slot) spec.signatures = &signatures(formula);
  binding = std::make_unique<Kind>(spec, context_);
  if (formula.ignores_job()) known.of_any_job[{&formula, result_kind}] = binding.get();
  return *binding;
}

// Sets key_ to the formula and the values of its job terms. Where values are not enough, the job's
// definitions go into the key too. The last word of the key is then nonzero, and the binding evaluates each
// slot on its own.
BindingSpec Binder::identify(const Formula& formula, ResultKind result_kind, const JobView& view) {
  BindingSpec spec{&formula, result_kind, nullptr, formula.changes, formula.reads_usage};
  key_.assign({address(&formula), static_cast<std::uint64_t>(result_kind)});
  const bool job_terms_read_slot =
      formula.side == Side::slot && leads_to_slot(formula.job_term_mentions, view);
  const std::uint64_t steps_before = inputs_.evaluator.steps();
  if (!job_terms_read_slot) {
    for (const Expr* term : formula.job_terms) {
      const Value value = evaluate(formula, *term, view.job);
      context_.dictionary.append(key_, value, inputs_.evaluator.limit_hit() != classad::Limit::none);
    }
  }
  // Each row evaluates the terms again. If they are costly, that can hit a limit or spend the binding's
  // budget, and the jobs of others, which get the same values cheaply, must not inherit the errors.
  constexpr std::uint64_t kCheapTerms = 200;
  key_.push_back(inputs_.evaluator.steps() - steps_before > kCheapTerms ? view.submitter : kNobody);
  if (job_terms_read_slot || formula.per_slot) {
    Mentions roots = formula.uncut;
    const auto add = [&](const Mentions& more) {
      roots.names.insert(roots.names.end(), more.names.begin(), more.names.end());
    };
    if (job_terms_read_slot) add(formula.job_term_mentions);
    Reach reach = inputs_.dependencies.reach(roots, formula.side, &view.job);
    if (reach.traits.computed_names && !computed_names_.names.empty()) {
      add(computed_names_);
      reach = inputs_.dependencies.reach(roots, formula.side, &view.job);
    }
    append_definitions(key_, reach, view.job, context_.dictionary);
    spec.changes |= reach.may_change();
    spec.reads_usage |= reach.traits.usage;
  }
  key_.push_back((job_terms_read_slot ? 2 : 0) + (formula.per_slot ? 1 : 0));
  return spec;
}

std::optional<Interval> Binder::interval(const Formula& clause, const JobView& view) {
  if (!clause.comparison || (clause.side == Side::slot && leads_to_slot(clause.job_term_mentions, view)))
    return std::nullopt;
  const auto limit = evaluate(clause, *clause.comparison->job_term, view.job).number();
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
  auto& column = signatures_[formula.slot_terms];
  if (!column) column = std::make_unique<SignatureColumn>(formula.slot_terms, formula.changes, context_);
  return *column;
}

}  // namespace parley::match
