#pragma once

#include <memory>

#include "accounting/store/buffered_store.hpp"
#include "config/configuration.hpp"
#include "negotiator/cedar/security/security.hpp"
#include "negotiator/cycle/report/report.hpp"

namespace parley::pool {

/// What a negotiator remembers of a live pool between cycles, and across reconfiguration: the matches that
/// slot ads do not show yet, and the ads' text.
class LiveMemory;
[[nodiscard]] std::shared_ptr<LiveMemory> make_live_memory();

/// The pool at COLLECTOR_HOST, under one reading of the configuration.
class LivePool {
 public:
  /// Calls nobody. Throws InputError for bad settings.
  LivePool(const config::Configuration& configuration, std::shared_ptr<const cedar::Security> security,
           std::shared_ptr<LiveMemory> memory);
  ~LivePool();

  [[nodiscard]] const cycle::CycleSettings& settings() const;

  /// Fetches, negotiates, delivers and commits, on the calling thread. The report holds only the matches that
  /// were delivered. Throws if no collector answers, and then nothing is stored.
  [[nodiscard]] cycle::Report run_cycle(accounting::BufferedStore& books);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace parley::pool
