#include "negotiator/daemon/service/configured_attributes.hpp"

#include <fmt/core.h>

#include <set>

#include "classad/literal_text.hpp"
#include "classad/private_names.hpp"
#include "negotiator/ads/ad_reader.hpp"

namespace parley::daemon {
namespace {

struct ShutdownRule {
  std::string_view knob;
  std::string_view attribute;
};

constexpr ShutdownRule kShutdownRules[] = {{"DAEMON_SHUTDOWN_FAST", "DaemonShutdownFast"},
                                           {"DAEMON_SHUTDOWN", "DaemonShutdown"}};

std::vector<std::string> lists_of_attributes(std::string_view local_name) {
  std::vector<std::string> lists{"NEGOTIATOR_ATTRS", "NEGOTIATOR_EXPRS", "SYSTEM_NEGOTIATOR_ATTRS"};
  if (local_name.empty()) return lists;
  lists.push_back(fmt::format("{}_NEGOTIATOR_ATTRS", local_name));
  lists.push_back(fmt::format("{}_NEGOTIATOR_EXPRS", local_name));
  return lists;
}

}  // namespace

OutgoingAd configured_attributes(const config::Configuration& configuration, std::string_view local_name,
                                 std::vector<Diagnostic>& warnings) {
  OutgoingAd ad;
  classad::ExprPool expressions;
  std::set<std::string, ascii::ILess> added;
  const auto add = [&](std::string_view attribute, std::string_view macro) {
    if (!added.emplace(attribute).second) return;
    try {
      if (const classad::Expr* value = configuration.expression(macro, expressions))
        ad.set(attribute, *value);
    } catch (const InputError& error) {
      warnings.push_back(configuration.diagnostic(
          macro,
          fmt::format("{} is left out of the negotiator's ad: {}", attribute, error.diagnostic().message)));
    }
  };

  for (const auto& [knob, attribute] : kShutdownRules) add(attribute, knob);
  for (const std::string& list : lists_of_attributes(local_name)) {
    for (const std::string& name : configuration.list(list)) {
      if (!classad::is_plain_name(name) || classad::is_private(classad::Name{name})) {
        warnings.push_back(configuration.diagnostic(
            list, fmt::format("{} names '{:.200}', which cannot be a public attribute", list, name)));
        continue;
      }
      const std::string own = fmt::format("{}_{}", local_name, name);
      add(name, !local_name.empty() && !configuration.raw(own).empty() ? own : name);
    }
  }
  return ad;
}

std::optional<std::string_view> shutdown_knob(const OutgoingAd& ad, std::int64_t now) {
  pool::LineCache cache;
  classad::Arena arena;
  pool::AdReceiver receiver{cache, arena};
  for (const std::string& line : ad.lines()) receiver.add(line);
  const classad::Ad parsed = receiver.finish().ad.ad;
  classad::Evaluator evaluator{{.now = now}};
  for (const auto& [knob, attribute] : kShutdownRules) {
    if (AdReader{parsed, evaluator}.holds(classad::Name{attribute})) return knob;
  }
  return std::nullopt;
}

}  // namespace parley::daemon
