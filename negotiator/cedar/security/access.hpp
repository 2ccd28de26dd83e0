#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "negotiator/cedar/net/network.hpp"
#include "negotiator/cedar/security/security.hpp"

namespace parley::cedar {

inline constexpr std::array kLevels{Level::anyone,          Level::read,   Level::write,
                                    Level::administrator,   Level::daemon, Level::negotiator,
                                    Level::advertise_schedd};

/// The level's name as knobs spell it.
[[nodiscard]] std::string_view name_of(Level level);
/// Whether whoever has the level `held` has `wanted` too.
[[nodiscard]] bool implies(Level held, Level wanted);
/// The levels that a token's scope names or implies.
[[nodiscard]] Levels levels_in_scope(std::string_view scope);

/// The ALLOW and DENY lists.
class Access {
 public:
  Access() = default;
  /// The lists of callers. Throws InputError.
  explicit Access(const config::Configuration& configuration);
  /// The lists ALLOW_CLIENT and DENY_CLIENT, for admits_server(). Throws InputError.
  [[nodiscard]] static Access of_servers(const config::Configuration& configuration);

  /// Whether an entry for this user has a host name, so that admits() needs the result of look_up().
  [[nodiscard]] bool needs_names(const std::string& user) const;
  /// Finds the address's host names that could match an entry. It blocks until DNS answers.
  [[nodiscard]] DnsResult look_up(const std::string& address) const;
  /// If `names` is incomplete, every DENY entry for this user that has a host name counts as matching.
  [[nodiscard]] bool admits(Level level, const std::string& user, const Ip& ip, const DnsResult& names) const;
  [[nodiscard]] bool admits_server(const std::string& user, const Ip& ip, const DnsResult& names) const;

 private:
  struct Entry {
    std::string user;
    std::optional<Network> network;
    std::string host;  ///< A pattern for names, if there is no network.
  };
  struct Lists {
    std::vector<Entry> allow;
    std::vector<Entry> deny;
  };

  /// `knob` may be empty, for no entries.
  std::vector<Entry> read_list(const config::Configuration& configuration, const std::string& knob);
  [[nodiscard]] static bool includes(const std::vector<Entry>& list, const std::string& user, const Ip& ip,
                                     const DnsResult& names, bool assume_name_matches);

  std::array<Lists, kLevels.size()> lists_;
  Lists servers_;
  std::vector<Entry> named_;
};

}  // namespace parley::cedar
