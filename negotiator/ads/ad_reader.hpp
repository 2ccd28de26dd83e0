#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>

#include "classad/evaluator.hpp"

namespace parley {

/// Typed access to an ad on its own. A text is valid until the evaluator's next use.
class AdReader {
 public:
  AdReader(const classad::Ad& ad, classad::Evaluator& evaluator) : ad_{ad}, evaluator_{evaluator} {}

  [[nodiscard]] classad::Value value(const classad::Name& name) const {
    const classad::Expr* definition = ad_.find(name);
    if (definition == nullptr) return {};
    const auto* literal = definition->as<classad::Literal>();
    return literal != nullptr ? literal->value : evaluator_.evaluate(*definition, ad_);
  }

  [[nodiscard]] bool holds(const classad::Name& name) const { return value(name).holds(); }
  [[nodiscard]] std::optional<double> number(const classad::Name& name) const { return value(name).number(); }
  [[nodiscard]] std::optional<std::string_view> text(const classad::Name& name) const {
    return value(name).text();
  }
  [[nodiscard]] std::optional<std::int64_t> integer(const classad::Name& name) const {
    const classad::Value found = value(name);
    return found.is(classad::Type::integer) ? std::optional{found.as_integer()} : std::nullopt;
  }

  [[nodiscard]] std::optional<std::string_view> first_text(std::initializer_list<classad::Name> names) const {
    for (const classad::Name& name : names) {
      if (const auto found = text(name)) return found;
    }
    return std::nullopt;
  }

  /// A constraint that is not set lets everything pass.
  [[nodiscard]] bool passes(const classad::Expr* constraint) const {
    return constraint == nullptr ||
           evaluator_.evaluate(*constraint, ad_, nullptr, classad::Author::other).holds();
  }

 private:
  const classad::Ad& ad_;
  classad::Evaluator& evaluator_;
};

}  // namespace parley
