#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "accounting/ledger/priority_overrides.hpp"
#include "negotiator/cli/command.hpp"
#include "negotiator/pool/query/live_dumps.hpp"
#include "negotiator/simulation/history_reader.hpp"

namespace parley::cli {

/// The files that the options of `parley simulate` name, or else the live pool. Bad input throws InputError.
class SimulationInputs {
 public:
  /// Throws UsageError.
  explicit SimulationInputs(const Arguments& arguments);

  [[nodiscard]] const config::Configuration& configuration() const { return configuration_; }

  /// Reads the rest, keeping what these models need.
  void read(std::span<const simulation::Model> models);
  [[nodiscard]] const simulation::Machines& machines() const { return *machines_; }
  [[nodiscard]] const simulation::History& history() const { return history_; }
  [[nodiscard]] std::span<const accounting::PriorityOverride> accounts() const { return accounts_; }

 private:
  [[nodiscard]] classad::AdFile read_file(const std::string& path, classad::ReadOptions options);
  void read_history(std::span<const simulation::Model> models, classad::ReadOptions options);

  const Arguments& arguments_;
  std::optional<pool::DumpTexts> live_;
  config::Configuration configuration_;
  classad::ExprPool expressions_;
  classad::AdFile slots_;
  std::optional<simulation::Machines> machines_;
  std::optional<simulation::HistoryReader> reader_;
  simulation::History history_;
  std::vector<accounting::PriorityOverride> accounts_;
};

}  // namespace parley::cli
