#include "negotiator/cycle/policies/setup_requests.hpp"

#include <cmath>

#include "classad/ascii.hpp"
#include "negotiator/ads/ad_reader.hpp"
#include "negotiator/cycle/model/policy_needs.hpp"
#include "negotiator/match/overlay.hpp"

namespace parley::cycle {

using classad::Ad;
using classad::Layout;
using classad::Name;

Ad SetupRequests::apply(Ad job) {
  const Ad as_written = job;
  const AdReader reader{as_written, evaluator_};
  for (const auto& [setup, request] : pairs_of(as_written.layout())) {
    const classad::Value value = reader.value(setup);
    const double amount = value.is(classad::Type::boolean) ? 0 : value.number().value_or(0);
    if (std::isfinite(amount) && amount > reader.number(request).value_or(0))
      job = with(job, request, amount);
  }
  return job;
}

const std::vector<SetupRequests::Pair>& SetupRequests::pairs_of(const Layout& layout) {
  const auto [entry, fresh] = pairs_.try_emplace(&layout);
  if (!fresh) return entry->second;
  for (const Name& name : layout.names()) {
    if (ascii::istarts_with(name.spelling(), "SetupRequest"))
      entry->second.push_back({name, Name{name.spelling().substr(kSetupPrefix.size())}});
  }
  return entry->second;
}

Ad SetupRequests::with(const Ad& job, const Name& request, double amount) {
  const Layout* layout = &job.layout();
  if (!job.defines(request)) {
    const Layout*& longer = longer_layouts_[{layout, request}];
    if (longer == nullptr) {
      std::vector<Name> names{layout->names().begin(), layout->names().end()};
      names.push_back(request);
      longer = &Layout::make(arena_, names);
    }
    layout = longer;
  }
  const classad::Expr*& literal = amounts_[amount];
  if (literal == nullptr) literal = &make_literal(arena_, match::amount_value(amount));

  const auto definitions = arena_.array<const classad::Expr*>(layout->names().size());
  for (std::size_t i = 0; i < job.layout().names().size(); ++i) definitions[i] = &job.stored_at(i);
  definitions[layout->position(request)] = literal;
  return {*layout, definitions.data()};
}

}  // namespace parley::cycle
