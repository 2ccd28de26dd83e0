#include "negotiator/pool/questions/kept_dumps.hpp"

#include "negotiator/pool/questions/turn.hpp"
#include "negotiator/pool/run_cycle.hpp"

namespace parley::pool {

cycle::Report KeptDumps::run_cycle(const StoredAccounts& stored) {
  KeepingAccounts accounts{stored, ledger_};
  cycle::Report report = pool::run_cycle(pool_, accounts, settings_);
  accounting::apply(ledger_, pool_.overrides());
  settings_.threads = 1;
  return report;
}

cycle::Answer KeptDumps::answer(const cycle::Question& question) {
  const auto turn = take_turn();
  return inquiry_.answer(question);
}

}  // namespace parley::pool
