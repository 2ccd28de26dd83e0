#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "config/configuration.hpp"
#include "negotiator/daemon/journal_mirror.hpp"
#include "negotiator/daemon/negotiator.hpp"
#include "negotiator/daemon/open_books.hpp"

namespace parley::daemon {

/// What either kind of negotiator does about its database around each cycle.
class Bookkeeper {
 public:
  /// Throws InputError.
  Bookkeeper(const config::Configuration& configuration, const std::filesystem::path& database,
             OpenBooks& open);

  /// Runs the cycle, and adds to its summary what keeps it from being stored.
  [[nodiscard]] CycleReport around(const std::function<cycle::Report(accounting::Books&)>& cycle);
  [[nodiscard]] bool mirrors_journal() const { return mirror_.has_value(); }

 private:
  std::optional<JournalMirror> mirror_;
  std::shared_ptr<accounting::Books> books_;  ///< Last, so that bad settings create no database.
};

}  // namespace parley::daemon
