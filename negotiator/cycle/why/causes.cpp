#include "negotiator/cycle/why/causes.hpp"

#include <algorithm>

#include "classad/ascii.hpp"

namespace parley::cycle {
namespace {

using classad::Expr;
using classad::Op;
using classad::Operation;
using classad::Type;
using match::Side;

const classad::Literal* as_literal(const Expr& expr) {
  return classad::without_parentheses(expr).as<classad::Literal>();
}

const classad::Call* as_call(const Expr& expr, std::string_view name, std::size_t arguments) {
  const auto* call = expr.as<classad::Call>();
  return call != nullptr && ascii::iequals(call->name.spelling(), name) && call->arguments.size() == arguments
             ? call
             : nullptr;
}

/// In `isUndefined(X) || X < 5` this part only says that the rule is for ads with an X.
bool is_guard(const Expr& expr) {
  const auto* test = expr.as<Operation>();
  const auto* other = test != nullptr && test->op == Op::is ? as_literal(*test->operands[1]) : nullptr;
  return expr.constant || as_call(expr, "isUndefined", 1) != nullptr ||
         (other != nullptr && other->value.is(Type::undefined));
}

/// Follows the terms that fail for one slot and one job, for as long as a part of them is to blame.
class Opener {
 public:
  Opener(JobProbe& probe, const match::Slot& slot, const classad::Ad& variant)
      : probe_{probe}, pair_{probe.pair(slot, variant)} {}

  void add_clauses(Side side) {
    const std::vector<match::Clause> clauses = match::clauses_of(pair_.ad(side));
    openings_ = 0;
    limit_ = causes.size() + kMaxCausesPerSide;
    for (std::size_t i = 0; i < clauses.size() && causes.size() < limit_; ++i) {
      Cause cause{.term = {clauses[i].expr, side}, .within = clauses[i].within};
      if (side == Side::job) cause.job_clause = i;
      if (fails(cause.term)) open(cause);
    }
  }

  std::vector<Cause> causes;

 private:
  // Definitions can refer to each other in a circle, or double at every step.
  static constexpr int kMaxOpenings = 200;
  static constexpr std::size_t kMaxCausesPerSide = 32;

  [[nodiscard]] classad::Value value(const Expr& expr, Side side) { return probe_.value(pair_, expr, side); }

  [[nodiscard]] bool fails(const Term& term) {
    const classad::Value found = value(*term.expr, term.written_in);
    return !found.number() || found.holds() != term.must_hold;
  }

  void open(Cause cause) {
    if (causes.size() >= limit_) return;
    cause.term.expr = &classad::without_parentheses(*cause.term.expr);
    if (++openings_ > kMaxOpenings || !(open_parts(cause) || open_devices(cause))) causes.push_back(cause);
  }

  /// Blames `part` in place of the cause's term, if it fails.
  bool blame(Cause cause, const Expr& part, bool must_hold) {
    cause.term = {&part, cause.term.written_in, must_hold};
    if (!fails(cause.term)) return false;
    open(cause);
    return true;
  }

  bool open_parts(const Cause& cause) {
    const Expr& expr = *cause.term.expr;
    if (const auto reference = match::as_plain_reference(expr)) return open_reference(cause, *reference);
    if (const auto* call = as_call(expr, "ifThenElse", 3)) return open_choice(cause, call->arguments);
    const auto* operation = expr.as<Operation>();
    if (operation == nullptr) return false;
    switch (operation->op) {
      case Op::logical_not:
        return blame(cause, *operation->operands[0], !cause.term.must_hold);
      case Op::logical_and:
      case Op::logical_or:
        return open_chain(cause, operation->op);
      case Op::conditional:
        return open_choice(cause, operation->operands);
      case Op::elvis:
      case Op::loose_elvis:
        return open_default(cause, operation->operands);
      case Op::equal:
      case Op::is:
      case Op::not_equal:
      case Op::isnt:
        return open_truth_test(cause, *operation);
      default:
        return false;
    }
  }

  // The name of a constant tells a reader more than its value.
  bool open_reference(Cause cause, const match::Mention& reference) {
    Side& side = cause.term.written_in;
    const bool is_own = reference.where == match::Where::own ||
                        (reference.where != match::Where::other && pair_.ad(side).defines(reference.name));
    if (!is_own) side = other_side(side);
    const Expr* definition = pair_.ad(side).find(reference.name);
    if (definition == nullptr || definition->constant) return false;
    cause.within = reference.name.spelling();
    return blame(cause, *definition, cause.term.must_hold);
  }

  bool open_chain(const Cause& cause, Op op) {
    std::vector<const Expr*> parts = operands_of(*cause.term.expr, op);
    const bool one_would_do = (op == Op::logical_or) == cause.term.must_hold;
    if (one_would_do) {
      std::erase_if(parts, [](const Expr* part) { return is_guard(*part); });
      if (parts.size() != 1) return false;
    }
    bool is_opened = false;
    for (const Expr* part : parts) is_opened |= blame(cause, *part, cause.term.must_hold);
    return is_opened;
  }

  bool open_choice(Cause cause, std::span<const Expr* const> parts) {
    const classad::Value condition = value(*parts[0], cause.term.written_in);
    const bool holds = condition.holds();
    if (!condition.number()) {
      const auto* if_true = as_literal(*parts[1]);
      return blame(cause, *parts[0], if_true == nullptr || if_true->value.holds() == cause.term.must_hold);
    }
    const Expr& branch = *parts[holds ? 1 : 2];
    if (branch.constant) return blame(cause, *parts[0], !holds);
    cause.since = {&classad::without_parentheses(*parts[0]), cause.term.written_in, holds};
    return blame(cause, branch, cause.term.must_hold);
  }

  bool open_default(const Cause& cause, std::span<const Expr* const> parts) {
    const bool takes_default =
        !parts[1]->constant && value(*parts[0], cause.term.written_in).is(Type::undefined);
    return blame(cause, *parts[takes_default ? 1 : 0], cause.term.must_hold);
  }

  /// `X =?= true` and its kin, where there is more to X than a name.
  bool open_truth_test(const Cause& cause, const Operation& test) {
    const auto* truth = as_literal(*test.operands[1]);
    if (truth == nullptr || !truth->value.is(Type::boolean)) return false;
    const bool is_same = (test.op == Op::equal || test.op == Op::is) == truth->value.as_boolean();
    const std::size_t before = causes.size();
    if (!blame(cause, *test.operands[0], is_same == cause.term.must_hold)) return false;
    if (causes.size() == before + 1 &&
        causes.back().term.expr == &classad::without_parentheses(*test.operands[0]) &&
        match::as_plain_reference(*test.operands[0]))
      causes.back() = cause;
    return true;
  }

  /// If the slot has GPUs enough, blames the clauses of RequireGPUs that leave too few.
  bool open_devices(Cause cause) {
    const Expr* required = pair_.job.find(attr::kRequireGpus);
    if (required == nullptr || std::ranges::count(match::mentions_of(*cause.term.expr).names,
                                                  attr::kRequireGpus, &match::Mention::name) == 0)
      return false;
    const Term whole = cause.term;
    const auto passes_with = [&](const Expr& requirement) {
      classad::Arena arena;
      const JobProbe::Pair tried{
          pair_.slot,
          classad::AdBuilder{arena}.set(attr::kRequireGpus.spelling(), requirement).build(&pair_.job)};
      return probe_.value(tried, *whole.expr, whole.written_in).holds() == whole.must_hold;
    };
    if (!passes_with(classad::Literal{classad::Value::boolean(true)})) return blame_want_of_gpus(cause);
    std::vector<const Expr*> failing = operands_of(*required, Op::logical_and);
    std::erase_if(failing, [&](const Expr* clause) { return passes_with(*clause); });
    if (failing.empty()) failing.push_back(required);
    failing.resize(std::min(failing.size(), limit_ - causes.size()));
    cause.kind = Cause::Kind::device;
    cause.since = {};
    cause.within = attr::kRequireGpus.spelling();
    for (const Expr* clause : failing) {
      cause.term = {clause, Side::job};
      causes.push_back(cause);
    }
    return true;
  }

  bool blame_want_of_gpus(const Cause& cause) {
    const auto resources = probe_.resources().list();
    const auto gpus = std::ranges::find(resources, attr::kGpus, &match::Resource::name);
    if (gpus == resources.end()) return false;
    const auto amount = [&](const classad::Name& name, Side side) {
      const Expr* definition = pair_.ad(side).find(name);
      return definition != nullptr ? value(*definition, side).number().value_or(0) : 0;
    };
    if (amount(gpus->name, Side::slot) >= amount(gpus->request, Side::job)) return false;
    causes.push_back({.kind = Cause::Kind::shortage,
                      .job_clause = cause.job_clause,
                      .resource = static_cast<std::size_t>(gpus - resources.begin())});
    return true;
  }

  JobProbe& probe_;
  JobProbe::Pair pair_;
  int openings_ = 0;
  std::size_t limit_ = 0;  ///< Of `causes`.
};

}  // namespace

std::vector<Cause> causes_of(JobProbe& probe, const match::Slot& slot, const classad::Ad& variant) {
  const auto shortage = probe.shortage(slot, variant);
  Opener opener{probe, slot, variant};
  opener.add_clauses(Side::job);
  opener.add_clauses(Side::slot);
  if (shortage) opener.causes.push_back({.kind = Cause::Kind::shortage, .resource = *shortage});
  return std::move(opener.causes);
}

std::vector<const Expr*> operands_of(const Expr& whole, Op op) {
  std::vector<const Expr*> parts;
  for (std::vector<const Expr*> pending{&whole}; !pending.empty();) {
    const Expr& part = classad::without_parentheses(*pending.back());
    pending.pop_back();
    if (const auto* both = part.as<Operation>(); both != nullptr && both->op == op) {
      pending.insert(pending.end(), {both->operands[1], both->operands[0]});
    } else {
      parts.push_back(&part);
    }
  }
  return parts;
}

}  // namespace parley::cycle
