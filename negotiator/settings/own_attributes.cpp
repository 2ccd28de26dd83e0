#include "negotiator/settings/own_attributes.hpp"

#include <fmt/core.h>

#include <set>

#include "classad/literal_text.hpp"
#include "classad/private_names.hpp"

namespace parley::settings {
namespace {

std::vector<std::string> lists_of_attributes(std::string_view local_name) {
  std::vector<std::string> lists{"NEGOTIATOR_ATTRS", "NEGOTIATOR_EXPRS", "SYSTEM_NEGOTIATOR_ATTRS"};
  if (local_name.empty()) return lists;
  lists.push_back(fmt::format("{}_NEGOTIATOR_ATTRS", local_name));
  lists.push_back(fmt::format("{}_NEGOTIATOR_EXPRS", local_name));
  return lists;
}

}  // namespace

std::vector<OwnAttribute> own_attributes(const config::Configuration& configuration,
                                         std::string_view local_name, classad::ExprPool& pool,
                                         std::vector<Diagnostic>& warnings) {
  std::vector<OwnAttribute> attributes;
  std::set<std::string, ascii::ILess> added;
  const auto add = [&](std::string_view attribute, std::string_view macro) {
    if (!added.emplace(attribute).second) return;
    try {
      if (const classad::Expr* value = configuration.expression(macro, pool))
        attributes.push_back({std::string{attribute}, value});
    } catch (const InputError& error) {
      warnings.push_back(configuration.diagnostic(
          macro,
          fmt::format("{} is left out of the negotiator's ad: {}", attribute, error.diagnostic().message),
          "write a ClassAd expression; text needs double quotes"));
    }
  };

  for (const auto& [knob, attribute] : kShutdownRules) add(attribute, knob);
  for (const std::string& list : lists_of_attributes(local_name)) {
    for (const std::string& name : configuration.list(list)) {
      const std::string own = fmt::format("{}_{}", local_name, name);
      const std::string& macro = !local_name.empty() && !configuration.raw(own).empty() ? own : name;
      if (!classad::is_plain_name(name) || classad::is_private(classad::Name{name})) {
        warnings.push_back(configuration.diagnostic(
            list, fmt::format("{} names '{:.200}', which cannot be a public attribute", list, name),
            "take it off the list"));
      } else if (configuration.assignment_of(macro) == nullptr && !configuration.text(macro)) {
        warnings.push_back(
            configuration.diagnostic(list, fmt::format("{} names {:.200}, which is not defined", list, name),
                                     "define it, or take it off the list"));
      } else {
        add(name, macro);
      }
    }
  }
  return attributes;
}

}  // namespace parley::settings
