#pragma once

#include <memory>

#include "accounting/store/buffered_store.hpp"
#include "config/configuration.hpp"
#include "negotiator/cedar/security/security.hpp"
#include "negotiator/cycle/report/report.hpp"

namespace parley::pool {

/// What a negotiator remembers of a live pool between cycles, and across reconfiguration: the matches that
/// slot ads do not show yet, the schedds that are late, and the ads' text.
class LiveMemory;
[[nodiscard]] std::shared_ptr<LiveMemory> make_live_memory();

struct KeptCycle;
/// The cycle that last ran to its end. Call it once after each such cycle, and before the next begins.
[[nodiscard]] std::shared_ptr<const KeptCycle> take_last_cycle(LiveMemory& memory);

/// The pool at COLLECTOR_HOST, under one reading of the configuration.
class LivePool {
 public:
  /// `name` is the negotiator's, as in its ad. Calls nobody. Throws InputError for bad settings.
  LivePool(const config::Configuration& configuration, std::shared_ptr<const cedar::Security> security,
           std::shared_ptr<LiveMemory> memory, std::string name = {});
  ~LivePool();

  [[nodiscard]] const cycle::CycleSettings& settings() const;

  /// Runs one cycle on the calling thread. Throws cedar::Error if no collector answers.
  [[nodiscard]] cycle::Report run_cycle(accounting::BufferedStore& store);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace parley::pool
