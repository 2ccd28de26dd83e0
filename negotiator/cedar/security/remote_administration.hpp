#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>

#include "negotiator/cedar/security/session.hpp"

namespace parley::cedar {

/// The sessions that a daemon leaves with the collector, which hands them to its own administrators.
class RemoteAdministration {
 public:
  /// A session for these commands, as text. It is a secret. It is renewed now and then, and the former ones
  /// stay valid for a while.
  [[nodiscard]] const std::string& capability(std::string_view own_address,
                                              const std::set<std::int64_t>& commands, Session::Time now);
  /// The pointer is valid until the next capability().
  [[nodiscard]] const Session* find(const std::string& id, Session::Time now) const {
    return sessions_.find(id, now);
  }

 private:
  static constexpr std::chrono::seconds kRenewal{30};
  static constexpr std::chrono::seconds kLifetime{1800};

  ExpiringCache<Session> sessions_{(kLifetime / kRenewal) + 1};
  std::string newest_;
  Session::Time renewal_ = Session::Time::min();
};

}  // namespace parley::cedar
