#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "classad/diagnostic.hpp"
#include "negotiator/pool/schedule.hpp"

namespace parley::accounting {
class BufferedStore;
class GroupTree;
}  // namespace parley::accounting

namespace parley::cycle {
class Answerer;
struct Report;
}  // namespace parley::cycle

namespace parley::daemon {

struct CycleReport {
  std::string summary;  ///< One line for the log.
  std::vector<Diagnostic> warnings;
  std::shared_ptr<const cycle::Report> details{};
  /// Why the accounts could not be stored or mirrored, although the cycle succeeded. Empty if they were.
  std::string storage_problem{};
};

[[nodiscard]] CycleReport summarize(cycle::Report report);

/// A cycle found no collector. It made no matches, so the next one may start soon.
class CollectorUnreachable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Runs cycles on a live pool or on files. Each reading of the configuration makes a new one.
class Negotiator {
 public:
  virtual ~Negotiator() = default;

  /// What is negotiated, for the log.
  [[nodiscard]] virtual std::string description() const = 0;
  [[nodiscard]] virtual pool::CycleIntervals intervals() const = 0;
  [[nodiscard]] virtual const accounting::GroupTree& groups() const = 0;

  // These run on the worker thread, one cycle at a time. What they throw is logged as the cycle's failure.
  [[nodiscard]] virtual cycle::Report run_cycle(accounting::BufferedStore& store) = 0;
  /// For the cycle that has just succeeded. Call it once.
  [[nodiscard]] virtual std::shared_ptr<cycle::Answerer> take_answerer() = 0;
  /// Follows the storing of the cycle.
  virtual void publish(const CycleReport& /*report*/) {}
};

}  // namespace parley::daemon
