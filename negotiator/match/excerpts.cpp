#include "negotiator/match/excerpts.hpp"

#include <algorithm>

#include <boost/unordered/unordered_flat_set.hpp>

namespace parley::match {
namespace {

constexpr std::size_t kMaxExcerpts = 8;
constexpr unsigned kMaxExcerptedHeight = 200;

bool has_mention_of(const Mentions& mentions, const Name& name) {
  return std::ranges::find(mentions.names, name, &Mention::name) != mentions.names.end();
}

/// Finds the largest parts of expressions that read only one name.
class ExcerptCutter {
 public:
  explicit ExcerptCutter(const Name& name) : name_{name} {}

  void cut(const Expr& expr) {
    reads_whole_ |= expr.height > kMaxExcerptedHeight;
    if (!reads_whole_) keep(expr, visit(expr));
  }

  std::optional<Excerpts> result() && {
    if (reads_whole_ || excerpts_.size() > kMaxExcerpts) return std::nullopt;
    return std::move(excerpts_);
  }

 private:
  struct Part {
    /// Where it seeks the name, if it does. `Name` and `TARGET.Name` may be two attributes.
    std::optional<Where> seeks{};
    bool reads_more = false;
  };

  Part visit(const Expr& expr) {
    if (expr.constant) return {};
    if (const auto reference = as_plain_reference(expr))
      return reference->name == name_ ? Part{reference->where} : Part{.reads_more = true};
    if (const auto* operation = expr.as<classad::Operation>()) return visit_all(operation->operands, false);
    if (const auto* call = expr.as<classad::Call>())
      return visit_all(call->arguments, !consumes_arguments(*call));
    if (const auto* list = expr.as<classad::ListExpr>()) return visit_all(list->items, true);
    reads_whole_ |= has_mention_of(mentions_of(expr), name_);
    return {.reads_more = true};
  }

  Part visit_all(std::span<const Expr* const> children, bool reads_more) {
    Part whole{.reads_more = reads_more};
    std::vector<Part> parts;
    parts.reserve(children.size());
    for (const Expr* child : children) {
      const Part& part = parts.emplace_back(visit(*child));
      whole.reads_more |= part.reads_more || (part.seeks && whole.seeks && part.seeks != whole.seeks);
      if (part.seeks) whole.seeks = part.seeks;
    }
    if (!whole.reads_more) return whole;
    for (std::size_t i = 0; i < parts.size(); ++i) keep(*children[i], parts[i]);
    return {.reads_more = true};
  }

  void keep(const Expr& expr, const Part& part) {
    if (!part.seeks) return;
    reads_whole_ |= as_plain_reference(expr).has_value();
    if (excerpts_.size() <= kMaxExcerpts && std::ranges::count(excerpts_, &expr) == 0)
      excerpts_.push_back(&expr);
  }

  Name name_;
  Excerpts excerpts_;
  bool reads_whole_ = false;
};

}  // namespace

std::optional<Excerpts> excerpts_of(const Name& name, const Ad& job, const Mentions& roots,
                                    const Reach& reach, Dependencies& dependencies) {
  if (reach.traits.whole_ad || has_mention_of(roots, name)) return std::nullopt;

  boost::unordered_flat_set<Name> followed;
  std::vector<std::pair<const Expr*, Side>> pending;
  const auto follow_into_slots = [&](const Mentions& mentions, Side holder) {
    for (const auto& [mentioned, where] : mentions.names) {
      const bool stays_in_job =
          holder == Side::slot
              ? where == Where::other
              : where == Where::own || (where == Where::own_then_other && job.defines(mentioned));
      if ((stays_in_job && !reach.traits.uses_nested_scopes) || !followed.insert(mentioned).second) continue;
      for (const Expr* definition : dependencies.slot_expressions(mentioned))
        pending.emplace_back(definition, Side::slot);
    }
  };
  follow_into_slots(roots, Side::slot);
  for (const auto& [attribute, definition] : reach.job_attributes) {
    if (definition != nullptr) pending.emplace_back(definition, Side::job);
  }

  ExcerptCutter cutter{name};
  while (!pending.empty()) {
    const auto [expr, holder] = pending.back();
    pending.pop_back();
    if (expr->constant) continue;
    const Mentions& mentions = dependencies.mentions(*expr);
    if (has_mention_of(mentions, name)) cutter.cut(*expr);
    follow_into_slots(mentions, holder);
  }
  return std::move(cutter).result();
}

}  // namespace parley::match
