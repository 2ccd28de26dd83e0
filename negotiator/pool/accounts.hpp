#pragma once

#include <cstdint>
#include <utility>

#include "accounting/store/buffered_store.hpp"
#include "negotiator/cycle/model/cycle_settings.hpp"

namespace parley::pool {

/// Where a cycle's priorities come from, and where its usage goes.
class Accounts {
 public:
  virtual ~Accounts() = default;
  /// The ledger with its priorities aged to `now`.
  [[nodiscard]] virtual accounting::Ledger begin_cycle(std::int64_t now,
                                                       const cycle::CycleSettings& settings) = 0;
  virtual void end_cycle(accounting::CycleRecord record, const cycle::CycleSettings& settings) = 0;
  /// If they keep none, end_cycle() is spared the cycle's history.
  [[nodiscard]] virtual accounting::HistoryLimits history_limits() const { return {}; }
};

/// Those of a database.
class StoredAccounts : public Accounts {
 public:
  StoredAccounts(accounting::BufferedStore& store, const accounting::HistoryLimits& history)
      : store_{store}, history_{history} {}

  [[nodiscard]] accounting::Ledger begin_cycle(std::int64_t now,
                                               const cycle::CycleSettings& settings) override {
    return store_.begin_cycle(now, settings.groups, settings.priorities);
  }
  void end_cycle(accounting::CycleRecord record, const cycle::CycleSettings& settings) override {
    store_.end_cycle(std::move(record), settings.groups, settings.priorities);
  }
  [[nodiscard]] accounting::HistoryLimits history_limits() const override { return history_; }

 private:
  accounting::BufferedStore& store_;
  accounting::HistoryLimits history_;
};

/// Those of a database, which also leave a copy of the ledger that the cycle begins with.
class KeepingAccounts final : public StoredAccounts {
 public:
  KeepingAccounts(const StoredAccounts& stored, accounting::Ledger& kept)
      : StoredAccounts{stored}, kept_{kept} {}

  [[nodiscard]] accounting::Ledger begin_cycle(std::int64_t now,
                                               const cycle::CycleSettings& settings) override {
    return kept_ = StoredAccounts::begin_cycle(now, settings);
  }

 private:
  accounting::Ledger& kept_;
};

/// Begins every cycle from the same ledger, and keeps nothing.
class ScratchAccounts final : public Accounts {
 public:
  explicit ScratchAccounts(accounting::Ledger ledger = {}) : ledger_{std::move(ledger)} {}

  [[nodiscard]] accounting::Ledger begin_cycle(std::int64_t now,
                                               const cycle::CycleSettings& settings) override {
    accounting::Ledger aged = ledger_;
    age(aged, now, settings.priorities);
    return aged;
  }
  void end_cycle(accounting::CycleRecord /*record*/, const cycle::CycleSettings& /*settings*/) override {}

 private:
  accounting::Ledger ledger_;
};

}  // namespace parley::pool
