#include "negotiator/cedar/security/access.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>

#include "negotiator/cedar/net/error.hpp"
#include "negotiator/cedar/net/text.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::cedar {
namespace {

/// The level that this one directly implies.
Level implied_by(Level level) {
  if (level == Level::administrator || level == Level::daemon) return Level::write;
  return level == Level::read || level == Level::anyone ? Level::anyone : Level::read;
}

bool fits(const std::string& pattern, const std::string& text) {
  return fnmatch(pattern.c_str(), text.c_str(), FNM_CASEFOLD | FNM_NOESCAPE) == 0;
}

/// The knob that holds the list; empty if none does.
std::string knob_for(const config::Configuration& configuration, std::string_view kind, Level level) {
  for (const std::string_view suffix : {"_NEGOTIATOR", ""}) {
    std::string knob = fmt::format("{}_{}{}", kind, name_of(level), suffix);
    if (configuration.text(knob)) return knob;
  }
  if (level == Level::advertise_schedd) return knob_for(configuration, kind, Level::daemon);
  if (level == Level::daemon && configuration.boolean("LEGACY_ALLOW_SEMANTICS")) {
    return knob_for(configuration, kind, Level::write);
  }
  return {};
}

std::pair<std::string_view, std::string_view> user_and_host(std::string_view item) {
  const auto [before, after] = cut(item, '/');
  if (before == item && item.find('@') != std::string_view::npos) return {item, "*"};
  if (before == item || to_ip(before)) return {"*", item};
  return {before, after};
}

}  // namespace

std::string_view name_of(Level level) {
  constexpr std::array<std::string_view, kLevels.size()> kNames{
      "ALLOW", "READ", "WRITE", "ADMINISTRATOR", "DAEMON", "NEGOTIATOR", "ADVERTISE_SCHEDD"};
  return kNames.at(static_cast<std::size_t>(level));
}

Levels levels_in_scope(std::string_view scope) {
  Levels levels;
  levels.add(Level::anyone);
  for (const Level named : kLevels) {
    if (!list_has(scope, fmt::format("condor:/{}", name_of(named)))) continue;
    for (Level level = named; level != Level::anyone; level = implied_by(level)) levels.add(level);
  }
  if (list_has(scope, "condor:/ADVERTISE_STARTD") || list_has(scope, "condor:/ADVERTISE_MASTER")) {
    levels.add(Level::read);
  }
  return levels;
}

Access::Access(const config::Configuration& configuration) {
  for (const Level level : kLevels) {
    if (level == Level::anyone) continue;
    lists_.at(static_cast<std::size_t>(level)) = {read_list(configuration, "ALLOW", level),
                                                  read_list(configuration, "DENY", level)};
  }
}

std::vector<Access::Entry> Access::read_list(const config::Configuration& configuration,
                                             std::string_view kind, Level level) {
  const std::string knob = knob_for(configuration, kind, level);
  if (knob.empty()) return {};
  std::vector<Entry> entries;
  for (const std::string& item : configuration.list(knob)) {
    const auto refusal = [&](std::string_view problem) {
      return InputError{configuration.diagnostic(
          knob, fmt::format("{} has '{}': {}", knob, printable_excerpt(item), problem))};
    };
    if (item.starts_with('+')) throw refusal("netgroups are not supported");
    auto [user, host] = user_and_host(item);
    // Lists often hold $(COLLECTOR_HOST), port and all.
    if (std::ranges::count(host, ':') == 1 && !host.ends_with('*')) host = cut(host, ':').first;
    Entry entry{std::string{user}, host == "*" ? Network{} : Network::parse(host), std::string{host}};
    if (!entry.network && (host.empty() || host.find('/') != std::string_view::npos)) {
      throw refusal("expected a host, or a network such as 10.0.0.0/8");
    }
    if (!entry.network) named_.push_back(entry);
    entries.push_back(std::move(entry));
  }
  return entries;
}

bool Access::needs_names(const std::string& user) const {
  return std::ranges::any_of(named_, [&](const Entry& entry) { return fits(entry.user, user); });
}

DnsResult Access::look_up(const std::string& address) const {
  std::vector<std::string> names;
  bool has_patterns = false;
  for (const Entry& entry : named_) {
    if (entry.host.find('*') != std::string::npos) {
      has_patterns = true;
    } else if (std::ranges::count(names, entry.host) == 0) {
      names.push_back(entry.host);
    }
  }
  return names_of(address, std::move(names), has_patterns);
}

bool Access::admits(Level level, const std::string& user, const Ip& ip, const DnsResult& names) const {
  if (level == Level::anyone) return true;
  const auto includes = [&](const std::vector<Entry>& list, bool assume_name_matches) {
    return std::ranges::any_of(list, [&](const Entry& entry) {
      if (!fits(entry.user, user)) return false;
      if (entry.network) return entry.network->contains(ip);
      return assume_name_matches ||
             std::ranges::any_of(names.found, [&](auto& name) { return fits(entry.host, name); });
    });
  };
  const Lists& lists = lists_.at(static_cast<std::size_t>(level));
  if (includes(lists.deny, !names.is_complete)) return false;
  return includes(lists.allow, false) || std::ranges::any_of(kLevels, [&](Level higher) {
           return implied_by(higher) == level && admits(higher, user, ip, names);
         });
}

}  // namespace parley::cedar
