#include "negotiator/cycle/model/concurrency_limits.hpp"

#include <algorithm>
#include <charconv>

#include "classad/ascii.hpp"
#include "classad/literal_text.hpp"

namespace parley::cycle {
namespace {

constexpr std::string_view kSuffix = "_limit";
constexpr std::string_view kDefaultPrefix = "concurrency_limit_default_";

}  // namespace

std::vector<LimitUse> parse_limits(std::string_view list) {
  std::vector<LimitUse> uses;
  const std::string lowered = ascii::lower(list);
  for (const std::string_view entry : ascii::items(lowered)) {
    const std::string_view name = entry.substr(0, entry.find(':'));
    const auto dot = name.find('.');
    if (!classad::is_identifier(name.substr(0, dot)) ||
        (dot != std::string_view::npos && !classad::is_identifier(name.substr(dot + 1))))
      continue;
    double units = 1;
    if (name.size() < entry.size())
      std::from_chars(entry.data() + name.size() + 1, entry.data() + entry.size(), units);
    uses.push_back({std::string{name}, units > 0 ? units : 1});
  }
  return uses;
}

ConcurrencyMaxima::ConcurrencyMaxima(const config::Configuration& configuration)
    : default_{.units = configuration.real("CONCURRENCY_LIMIT_DEFAULT")} {
  for (const std::string& name : configuration.names()) {
    const std::string knob = ascii::lower(name);
    if (!knob.ends_with(kSuffix) && !knob.starts_with(kDefaultPrefix)) continue;
    try {
      if (const auto units = configuration.optional_real(name)) by_knob_[knob].units = *units;
    } catch (const InputError& error) {
      by_knob_[knob].problem = error.what();
    }
  }
}

const ConcurrencyMaxima::Maximum& ConcurrencyMaxima::of(const std::string& name) const {
  auto found = by_knob_.find(name + std::string{kSuffix});
  if (const auto dot = name.find('.'); found == by_knob_.end() && dot != std::string::npos) {
    found = by_knob_.find(std::string{kDefaultPrefix} + name.substr(0, dot));
  }
  return found != by_knob_.end() ? found->second : default_;
}

void ConcurrencyMaxima::set(const std::string& name, double units) {
  by_knob_[name + std::string{kSuffix}] = {.units = units};
}

void ConcurrencyCounts::add(const std::vector<LimitUse>& uses, Held::Part part, double times) {
  for (const LimitUse& use : uses) {
    Held& held = counts_[use.name];
    held.total += use.units * times;
    if (part != nullptr) held.*part += use.units * times;
  }
}

Held ConcurrencyCounts::of(const std::string& name) const {
  const auto found = counts_.find(name);
  return found != counts_.end() ? found->second : Held{};
}

std::map<std::string, double> ConcurrencyCounts::totals() const {
  std::map<std::string, double> totals;
  for (const auto& [name, held] : counts_) totals.emplace_hint(totals.end(), name, held.total);
  return totals;
}

const LimitUse* ConcurrencyCounts::exceeded(const std::vector<LimitUse>& uses,
                                            const ConcurrencyMaxima& maxima) const {
  const auto found = std::ranges::find_if(
      uses, [&](const LimitUse& use) { return of(use.name).total + use.units > maxima.of(use.name).units; });
  return found != uses.end() ? &*found : nullptr;
}

}  // namespace parley::cycle
