#include "negotiator/match/mentions.hpp"

#include <boost/unordered/unordered_flat_set.hpp>

#include "classad/ad.hpp"
#include "classad/function.hpp"

namespace parley::match {
namespace {

using classad::Expr;
using classad::Keyword;
using classad::Reads;

Keyword as_keyword(const Expr& expr) {
  const auto* reference = classad::without_parentheses(expr).as<classad::Reference>();
  const bool bare = reference != nullptr && reference->base == nullptr && !reference->absolute;
  return bare ? classad::keyword_of(reference->name) : Keyword::none;
}

// Keeps its own stack, since trees can be thousands of nodes high.
class Walk {
 public:
  explicit Walk(const Expr& root) : pending_{&root} {}

  Mentions run() && {
    while (!pending_.empty()) {
      const Expr& expr = *pending_.back();
      pending_.pop_back();
      if (!expr.constant && seen_.insert(&expr).second) visit(expr);
    }
    return std::move(found_);
  }

 private:
  void visit(const Expr& expr) {
    if (const auto* reference = expr.as<classad::Reference>()) {
      visit_reference(*reference);
    } else if (const auto* operation = expr.as<classad::Operation>()) {
      const bool computed =
          operation->op == classad::Op::subscript && as_keyword(*operation->operands[0]) != Keyword::none;
      found_.traits.computed_names |= computed;
      push(operation->operands.subspan(computed ? 1 : 0));
    } else if (const auto* call = expr.as<classad::Call>()) {
      visit_call(*call);
    } else if (const auto* list = expr.as<classad::ListExpr>()) {
      found_.traits.uses_nested_scopes = true;
      push(list->items);
    } else if (const auto* record = expr.as<classad::Record>()) {
      found_.traits.uses_nested_scopes = true;
      for (std::size_t i = 0; i < record->ad->layout().names().size(); ++i)
        pending_.push_back(&record->ad->at(i));
    }
  }

  void visit_reference(const classad::Reference& reference) {
    if (const auto plain = as_plain_reference(reference)) {
      found_.names.push_back(*plain);
      return;
    }
    found_.names.push_back({reference.name, Where::anywhere});
    found_.traits.uses_nested_scopes = true;
    found_.traits.whole_ad |= classad::keyword_of(reference.name) != Keyword::none;
    if (reference.base != nullptr && as_keyword(*reference.base) == Keyword::none)
      pending_.push_back(reference.base);
  }

  void visit_call(const classad::Call& call) {
    const Reads reads = call.function != nullptr ? call.function->reads : Reads::nothing;
    found_.traits |= {.uses_random = reads == Reads::chance,
                      .usage = reads == Reads::usage,
                      .computed_names = reads == Reads::computed_names,
                      .uses_nested_scopes = reads == Reads::each_context || reads == Reads::source};
    for (const Expr* const& argument : call.arguments) {
      const auto* list = consumes_arguments(call) ? argument->as<classad::ListExpr>() : nullptr;
      push(list != nullptr ? list->items : std::span{&argument, 1});
    }
  }

  void push(std::span<const Expr* const> children) {
    pending_.insert(pending_.end(), children.rbegin(), children.rend());
  }

  std::vector<const Expr*> pending_;
  boost::unordered_flat_set<const Expr*> seen_;
  Mentions found_;
};

}  // namespace

Traits& Traits::operator|=(const Traits& other) {
  uses_random |= other.uses_random;
  usage |= other.usage;
  computed_names |= other.computed_names;
  uses_nested_scopes |= other.uses_nested_scopes;
  whole_ad |= other.whole_ad;
  return *this;
}

Mentions mentions_of(const Expr& expr) {
  return Walk{expr}.run();
}

std::optional<Mention> as_plain_reference(const Expr& expr) {
  const auto* reference = classad::without_parentheses(expr).as<classad::Reference>();
  if (reference == nullptr || reference->absolute || classad::keyword_of(reference->name) != Keyword::none) {
    return std::nullopt;
  }
  if (reference->base == nullptr) return Mention{reference->name, Where::own_then_other};
  switch (as_keyword(*reference->base)) {
    case Keyword::my:
      return Mention{reference->name, Where::own};
    case Keyword::target:
      return Mention{reference->name, Where::other};
    default:
      return std::nullopt;
  }
}

bool consumes_arguments(const classad::Call& call) {
  return call.function == nullptr || call.function->reads == Reads::nothing;
}

}  // namespace parley::match
