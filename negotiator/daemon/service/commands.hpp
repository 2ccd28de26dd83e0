#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "negotiator/cedar/server.hpp"
#include "negotiator/daemon/service/account_ads.hpp"
#include "negotiator/daemon/service/account_edits.hpp"

namespace parley::daemon {

enum class Request : std::uint8_t { cycle, reload, stop };

/// What the commands read and change.
class CommandBackend {
 public:
  virtual ~CommandBackend() = default;

  /// Valid until the next reload, and so not across a co_await.
  [[nodiscard]] virtual BufferedStore books() const = 0;
  [[nodiscard]] virtual std::vector<AccountAd> accounts() const = 0;
  [[nodiscard]] virtual Attributes own_ad() const = 0;
  [[nodiscard]] virtual Attributes slots_of(std::string_view holder) const = 0;
  [[nodiscard]] virtual const config::Configuration& configuration() const = 0;
  /// Throws InputError, and then nothing has changed.
  virtual void edit(const AccountEdit& edit) = 0;
  virtual void request(Request request) = 0;
};

/// Gives the server the commands of a negotiator. `backend` must outlive it.
void serve_commands(cedar::Server& server, CommandBackend& backend);

}  // namespace parley::daemon
