#include "negotiator/daemon/service/configured_attributes.hpp"

#include "negotiator/ads/ad_reader.hpp"
#include "negotiator/settings/own_attributes.hpp"

namespace parley::daemon {

OutgoingAd configured_attributes(const config::Configuration& configuration, std::string_view local_name,
                                 std::vector<Diagnostic>& warnings) {
  OutgoingAd ad;
  classad::ExprPool pool;
  for (const auto& [name, value] : settings::own_attributes(configuration, local_name, pool, warnings))
    ad.set(name, *value);
  return ad;
}

std::optional<std::string_view> shutdown_knob(const OutgoingAd& ad, std::int64_t now) {
  pool::LineCache cache;
  classad::Arena arena;
  pool::AdReceiver receiver{cache, arena};
  for (const std::string& line : ad.lines()) receiver.add(line);
  const classad::Ad parsed = receiver.finish().ad.ad;
  classad::Evaluator evaluator{{.now = now}};
  for (const auto& [knob, attribute] : settings::kShutdownRules) {
    if (AdReader{parsed, evaluator}.holds(classad::Name{attribute})) return knob;
  }
  return std::nullopt;
}

}  // namespace parley::daemon
