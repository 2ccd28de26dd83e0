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
std::string knob_for(const config::Configuration& configuration, std::string_view kind,
                     std::string_view level) {
  const std::string general = fmt::format("{}_{}", kind, level);
  std::string own = fmt::format("{}_{}", general, configuration.raw("SUBSYSTEM"));
  if (configuration.text(own)) return own;
  return configuration.text(general) ? general : "";
}

/// Some levels fall back on the lists of others.
std::string knob_for(const config::Configuration& configuration, std::string_view kind, Level level) {
  if (std::string knob = knob_for(configuration, kind, name_of(level)); !knob.empty()) return knob;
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

/// The pool's daemons have been called both condor and condor_pool, so an entry for one is for the other too.
std::optional<std::string> other_pool_name(std::string_view user) {
  const auto [name, domain] = cut(user, '@');
  if (name == user) return std::nullopt;
  if (ascii::iequals(name, "condor")) return fmt::format("condor_pool@{}", domain);
  if (ascii::iequals(name, "condor_pool")) return fmt::format("condor@{}", domain);
  return std::nullopt;
}

}  // namespace

std::string_view name_of(Level level) {
  constexpr std::array<std::string_view, kLevels.size()> kNames{
      "ALLOW", "READ", "WRITE", "ADMINISTRATOR", "DAEMON", "NEGOTIATOR", "ADVERTISE_SCHEDD"};
  return kNames.at(static_cast<std::size_t>(level));
}

bool implies(Level held, Level wanted) {
  return held == wanted || (held != Level::anyone && implies(implied_by(held), wanted));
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
    lists_.at(static_cast<std::size_t>(level)) = {
        read_list(configuration, knob_for(configuration, "ALLOW", level)),
        read_list(configuration, knob_for(configuration, "DENY", level))};
  }
}

Access Access::of_servers(const config::Configuration& configuration) {
  Access access;
  access.servers_ = {access.read_list(configuration, knob_for(configuration, "ALLOW", "CLIENT")),
                     access.read_list(configuration, knob_for(configuration, "DENY", "CLIENT"))};
  return access;
}

std::vector<Access::Entry> Access::read_list(const config::Configuration& configuration,
                                             const std::string& knob) {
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
    entries.push_back(entry);
    if (const auto other = other_pool_name(user);
        other && configuration.boolean("USE_POOL_USERNAME_EQUIVALENT"))
      entries.push_back({*other, entry.network, entry.host});
  }
  std::ranges::copy_if(entries, std::back_inserter(named_),
                       [](const Entry& entry) { return !entry.network; });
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

bool Access::includes(const std::vector<Entry>& list, const std::string& user, const Ip& ip,
                      const DnsResult& names, bool assume_name_matches) {
  return std::ranges::any_of(list, [&](const Entry& entry) {
    if (!fits(entry.user, user)) return false;
    if (entry.network) return entry.network->contains(ip);
    return assume_name_matches ||
           std::ranges::any_of(names.found, [&](auto& name) { return fits(entry.host, name); });
  });
}

bool Access::admits(Level level, const std::string& user, const Ip& ip, const DnsResult& names) const {
  if (level == Level::anyone) return true;
  const Lists& lists = lists_.at(static_cast<std::size_t>(level));
  if (includes(lists.deny, user, ip, names, !names.is_complete)) return false;
  return includes(lists.allow, user, ip, names, false) || std::ranges::any_of(kLevels, [&](Level higher) {
           return implied_by(higher) == level && admits(higher, user, ip, names);
         });
}

bool Access::admits_server(const std::string& user, const Ip& ip, const DnsResult& names) const {
  return !includes(servers_.deny, user, ip, names, !names.is_complete) &&
         includes(servers_.allow, user, ip, names, false);
}

}  // namespace parley::cedar
