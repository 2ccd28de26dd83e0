#include "negotiator/match/index/term_splitter.hpp"

#include <algorithm>

#include "classad/function.hpp"
#include "negotiator/ads/attributes.hpp"

namespace parley::match {
namespace {

using classad::Op;
using classad::Reads;
using Children = std::span<const Expr* const>;

// Parts that lie deeper are left uncut. This also ends the walk through a circular definition.
constexpr unsigned kMaxDepth = 200;
constexpr unsigned kMaxGuardedHeight = 20;
constexpr std::size_t kMaxSlotNames = 8;

/// Whose attributes a part reads, seen from the holder.
enum class Uses : std::uint8_t { nothing = 0, own = 1, other = 2, both = 3 };

Uses operator|(Uses a, Uses b) {
  return static_cast<Uses>(static_cast<unsigned>(a) | static_cast<unsigned>(b));
}

Reads reads_of(const classad::Call& call) {
  return call.function != nullptr ? call.function->reads : Reads::nothing;
}

std::optional<Op> mirrored(Op op) {
  switch (op) {
    case Op::less:
      return Op::greater;
    case Op::less_equal:
      return Op::greater_equal;
    case Op::greater:
      return Op::less;
    case Op::greater_equal:
      return Op::less_equal;
    case Op::equal:
      return Op::equal;
    default:
      return std::nullopt;
  }
}

class TermSplitter {
 public:
  TermSplitter(const Formulas::Holder& holder, Dependencies& dependencies)
      : holder_{holder}, dependencies_{dependencies} {}

  Split run(const Expr& expr) && {
    formula().expr = &expr;
    formula().side = holder_.side;
    split_.structure = {address(&expr), static_cast<std::uint64_t>(holder_.side)};
    add_term(expr, visit(expr, 0));
    if (!formula().per_slot && !formula().reads_usage) formula().comparison = comparison(expr);
    find_guard(expr);
    return std::move(split_);
  }

 private:
  Formula& formula() { return split_.formula; }
  [[nodiscard]] Uses slot_use() const { return holder_.side == Side::slot ? Uses::own : Uses::other; }

  // If a part uses both ads, its terms have been added on return. A part that uses only one is not added yet,
  // because its parent may be a larger term.
  Uses visit(const Expr& expr, unsigned depth) {
    if (expr.constant) return Uses::nothing;
    if (const auto known = uses_.find(&expr); known != uses_.end()) return known->second;
    const Uses uses = depth < kMaxDepth ? visit_node(expr, depth + 1) : leave_uncut(expr);
    uses_[&expr] = uses;
    return uses;
  }

  Uses visit_node(const Expr& expr, unsigned depth) {
    if (const auto* operation = expr.as<classad::Operation>()) {
      const bool computed =
          operation->op == Op::subscript && dependencies_.mentions(*operation->operands[0]).traits.whole_ad;
      return computed ? leave_uncut(expr) : visit_all(operation->operands, Uses::nothing, depth);
    }
    if (const auto* call = expr.as<classad::Call>()) return visit_call(*call, depth);
    const auto reference = as_plain_reference(expr);
    return reference ? visit_reference(expr, *reference, depth) : leave_uncut(expr);
  }

  Uses visit_all(Children children, Uses uses, unsigned depth) {
    for (const Expr* child : children) uses = uses | visit(*child, depth);
    if (uses != Uses::both) return uses;
    for (const Expr* child : children) add_term(*child, visit(*child, depth));
    return uses;
  }

  Uses visit_call(const classad::Call& call, unsigned depth) {
    switch (reads_of(call)) {
      case Reads::nothing: {
        std::vector<const Expr*> operands;
        for (const Expr* const& argument : call.arguments) {
          const auto* list = argument->as<classad::ListExpr>();
          const Children items = list != nullptr ? list->items : Children{&argument, 1};
          operands.insert(operands.end(), items.begin(), items.end());
        }
        return visit_all(operands, Uses::nothing, depth);
      }
      case Reads::nothing_but_may_return_argument:
        return visit_all(call.arguments, Uses::nothing, depth);
      case Reads::usage:
        formula().reads_usage = true;
        return visit_all(call.arguments, Uses::both, depth);
      case Reads::each_context:
        return visit_each_context(call, depth);
      default:
        return leave_uncut(call);
    }
  }

  Uses visit_reference(const Expr& expr, const Mention& mention, unsigned depth) {
    if (mention.where != Where::other) {
      const bool falls_through = mention.where == Where::own_then_other && other_defines(mention.name);
      const auto lookup = split_.lookups.look_up(holder_.ad, mention.name, falls_through);
      if (lookup.found == Lookups::Found::own_value) return Uses::own;
      if (lookup.found == Lookups::Found::expression)
        return visit_definition(expr, *lookup.expression, depth);
    }
    // The other ad's attribute may be defined in terms of this ad. For a slot's attribute that is checked
    // here. For a job's attribute the Binder checks it, once the job is known.
    return holder_.side == Side::job && leads_to_job(mention.name) ? leave_uncut(expr) : Uses::other;
  }

  Uses visit_definition(const Expr& reference, const Expr& definition, unsigned depth) {
    const Uses uses = visit(definition, depth);
    if (uses == Uses::nothing || uses == Uses::own) return Uses::own;
    split_.structure.insert(split_.structure.end(), {address(&reference), address(&definition)});
    add_term(definition, uses);
    return Uses::both;
  }

  bool other_defines(const Name& name) {
    return holder_.side == Side::slot ? dependencies_.any_job_defines(name)
                                      : dependencies_.any_slot_defines(name, holder_.subset);
  }

  bool leads_to_job(const Name& name) {
    if (dependencies_.slot_expressions(name).empty()) return false;
    const Reach reach =
        dependencies_.reach({.names = {{name, Where::own}}, .traits = {}}, Side::slot, nullptr);
    return !reach.job_attributes.empty() || reach.traits.any();
  }

  // Handles calls such as countMatches(expr, AvailableGPUs), which evaluate `expr` in each ad of a slot's
  // list. They are evaluated slot by slot. But a name that neither those ads nor any slot defines can only be
  // the job's, so it can still be a job term.
  Uses visit_each_context(const classad::Call& call, unsigned depth) {
    const auto list = call.arguments.size() == 2 ? as_plain_reference(*call.arguments[1]) : std::nullopt;
    if (holder_.side != Side::slot || !list || list->where == Where::other ||
        dependencies_.any_job_defines(list->name) || as_plain_reference(*call.arguments[0])) {
      return leave_uncut(call);
    }
    boost::unordered_flat_set<Name> nested_names;
    for (const Expr* definition : dependencies_.slot_expressions(list->name)) {
      const auto* ads = definition->as<classad::ListExpr>();
      if (ads == nullptr || !ads->constant) return leave_uncut(call);
      for (const Expr* item : ads->items) {
        const auto* record = item->as<classad::Record>();
        if (record == nullptr || hides_keyword(*record->ad)) return leave_uncut(call);
        nested_names.insert(record->ad->layout().names().begin(), record->ad->layout().names().end());
      }
    }
    formula().per_slot = true;
    formula().uncut.names.push_back(*list);
    formula().uncut.traits.uses_nested_scopes = true;
    cut_in_context(*call.arguments[0], nested_names, depth);
    return Uses::both;
  }

  void cut_in_context(const Expr& expr, const boost::unordered_flat_set<Name>& nested_names, unsigned depth) {
    if (expr.constant) return;
    const Mentions& mentions = dependencies_.mentions(expr);
    const bool job_only =
        !mentions.traits.any() && std::ranges::all_of(mentions.names, [&](const Mention& each) {
          return each.where == Where::other ||
                 (each.where == Where::own_then_other && !nested_names.contains(each.name) &&
                  !dependencies_.any_slot_defines(each.name, SlotSubset::all));
        });
    if (job_only) return add_term(expr, Uses::other);
    const auto* operation = expr.as<classad::Operation>();
    const auto* call = expr.as<classad::Call>();
    Children children;
    if (operation != nullptr && operation->op != Op::subscript) children = operation->operands;
    if (call != nullptr && reads_of(*call) <= Reads::nothing_but_may_return_argument)
      children = call->arguments;
    if (children.empty() || depth >= kMaxDepth) {
      leave_uncut(expr);
      return;
    }
    for (const Expr* child : children) cut_in_context(*child, nested_names, depth + 1);
  }

  Uses leave_uncut(const Expr& expr) {
    const Mentions& mentions = dependencies_.mentions(expr);
    append(formula().uncut, mentions);
    formula().per_slot = true;
    split_.structure.push_back(address(&expr) + 1);
    return Uses::both;
  }

  void add_term(const Expr& expr, Uses uses) {
    if (uses == Uses::nothing || uses == Uses::both || !added_.insert(&expr).second) return;
    split_.structure.push_back(address(&expr) + 2 + static_cast<std::uint64_t>(uses));
    const Mentions& mentions = dependencies_.mentions(expr);
    if (uses != slot_use()) {
      formula().job_terms.push_back(&expr);
      append(formula().job_term_mentions, mentions);
      return;
    }
    formula().changes |= reads_carved(expr);
    for (const Mention& mention : mentions.names) {
      auto& names = formula().slot_names;
      if (names.size() < kMaxSlotNames && std::ranges::count(names, mention.name) == 0)
        names.push_back(mention.name);
    }
    if (holder_.side == Side::slot) {
      formula().slot_terms.push_back(slot_term(expr));
      return;
    }
    // Jobs write many different expressions over a few slot attributes. With those attributes as the terms,
    // more formulas share a SignatureColumn.
    for (const Mention& mention : mentions.names) {
      const SlotTerm term{.name = mention.name};
      if (std::ranges::count(formula().slot_terms, term) == 0) formula().slot_terms.push_back(term);
    }
  }

  bool reads_carved(const Expr& expr) {
    Mentions in_slot = dependencies_.mentions(expr);
    for (Mention& mention : in_slot.names) mention.where = Where::own;
    return dependencies_.reach(in_slot, Side::slot, nullptr).reads_carved;
  }

  [[nodiscard]] SlotTerm slot_term(const Expr& expr) const {
    const auto reference = as_plain_reference(expr);
    if (reference && reference->name != attr::kCurrentTime) return {.name = reference->name};
    return {.expr = &expr, .written_in = holder_.side};
  }

  std::optional<Comparison> comparison(const Expr& expr) {
    const auto* operation = classad::without_parentheses(expr).as<classad::Operation>();
    const auto mirror = operation != nullptr ? mirrored(operation->op) : std::nullopt;
    if (!mirror) return std::nullopt;
    for (const std::size_t side : {0, 1}) {
      const Expr& of_slot = *operation->operands[side];
      const Expr& of_job = *operation->operands[1 - side];
      const Uses other = visit(of_job, 0);
      if (visit(of_slot, 0) == slot_use() && other != slot_use() && other != Uses::both) {
        return Comparison{slot_term(of_slot), side == 0 ? operation->op : *mirror, &of_job,
                          reads_carved(of_slot)};
      }
    }
    return std::nullopt;
  }

  void find_guard(const Expr& expr) {
    const auto* either = classad::without_parentheses(expr).as<classad::Operation>();
    if (either == nullptr || either->op != Op::logical_or || either->height > kMaxGuardedHeight) return;
    const Uses first = visit(*either->operands[0], 0);
    if (first == slot_use() || first == Uses::both) return;
    formula().guard = either->operands[0];
    split_.after_guard = &classad::without_parentheses(*either->operands[1]);
  }

  static void append(Mentions& to, const Mentions& more) {
    to.names.insert(to.names.end(), more.names.begin(), more.names.end());
    to.traits |= more.traits;
  }

  const Formulas::Holder& holder_;
  Dependencies& dependencies_;
  Split split_;
  boost::unordered_flat_map<const Expr*, Uses> uses_;
  boost::unordered_flat_set<const Expr*> added_;
};

}  // namespace

Split split_into_terms(const Expr& expr, const Formulas::Holder& holder, Dependencies& dependencies) {
  return TermSplitter{holder, dependencies}.run(expr);
}

}  // namespace parley::match
