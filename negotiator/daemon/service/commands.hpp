#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>

#include "accounting/ledger/account_edits.hpp"
#include "negotiator/cedar/server.hpp"
#include "negotiator/daemon/service/account_ads.hpp"
#include "negotiator/daemon/service/question_desk.hpp"

namespace parley::daemon {

/// After `retire`, condor_master does not start the daemon again.
enum class ControlRequest : std::uint8_t { cycle, reload, stop, retire };

/// What the commands read and change.
class CommandBackend {
 public:
  virtual ~CommandBackend() = default;

  /// The view refers to settings that a reload replaces, so do not keep it across a co_await.
  [[nodiscard]] virtual AccountsView accounts_view() const = 0;
  [[nodiscard]] virtual std::vector<AccountAd> accounting_ads() const = 0;
  [[nodiscard]] virtual OutgoingAd own_ad() const = 0;
  [[nodiscard]] virtual OutgoingAd slots_of(std::string_view holder) const = 0;
  [[nodiscard]] virtual const config::Configuration& configuration() const = 0;
  /// Throws InputError, and then nothing has changed.
  virtual cedar::Task<> edit(std::function<void(accounting::Ledger&)> change) = 0;
  /// Gives the edits that have arrived a moment to show in the accounts.
  virtual cedar::Task<> await_edits() const = 0;
  virtual cedar::Task<QuestionDesk::Reply> ask(cycle::Question question, const cedar::Peer& peer) = 0;
  virtual void request(ControlRequest request) = 0;
};

/// Gives the server the commands of a negotiator. `backend` must outlive it.
void serve_commands(cedar::Server& server, CommandBackend& backend);

}  // namespace parley::daemon
