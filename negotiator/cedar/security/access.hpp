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

/// As knobs spell it.
[[nodiscard]] std::string_view name_of(Level level);
/// The levels that a token's scope names or implies.
[[nodiscard]] Levels levels_in_scope(std::string_view scope);

/// The ALLOW and DENY lists.
class Access {
 public:
  Access() = default;
  /// Throws InputError.
  explicit Access(const config::Configuration& configuration);

  /// Whether an entry for this user names a host.
  [[nodiscard]] bool needs_names(const std::string& user) const;
  /// The names that the lists could know the address by. It blocks.
  [[nodiscard]] Answer look_up(const std::string& address) const;
  /// While `names` is incomplete, a DENY entry for any name applies.
  [[nodiscard]] bool admits(Level level, const std::string& user, const Ip& ip, const Answer& names) const;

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

  std::vector<Entry> read_list(const config::Configuration& configuration, std::string_view kind,
                               Level level);

  std::array<Lists, kLevels.size()> lists_;
  std::vector<Entry> named_;
};

}  // namespace parley::cedar
