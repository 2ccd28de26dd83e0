#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <vector>

#include "accounting/ledger/ledger.hpp"
#include "accounting/store/store.hpp"
#include "classad/diagnostic.hpp"

namespace parley::accounting {

/// Whether nothing was ever stored, so that an import can lose nothing.
[[nodiscard]] bool is_unused(const Store& store);

/// The accounts of an Accountantnew.log, and the three ways in which they may replace those of a database.
/// Each is one transaction. A refusal throws InputError, and leaves the database as it was.
class JournalImport {
 public:
  enum class Age : std::uint8_t { older, same, newer };

  /// Reads the file. Throws InputError if it is damaged.
  JournalImport(std::filesystem::path journal, std::vector<Diagnostic>& warnings);

  [[nodiscard]] const Ledger& accounts() const { return accounts_; }
  /// How the journal's last update compares with that of `stored`.
  [[nodiscard]] Age age_against(const Ledger& stored) const;

  /// For `parley db import`. It refuses a journal without accounts, before it makes any file, and needs
  /// `force` to replace accounts.
  void import_on_request(const std::filesystem::path& database, bool force, Store::Warn warn = {}) const;
  /// For the daemon's first start, once is_unused() has said yes.
  void import_into_unused(Store& store) const;
  /// For failover. It replaces the accounts only if the journal's are newer, and first passes them to
  /// `before_replacing`. Returns the journal's age.
  [[nodiscard]] Age import_if_newer(Store& store,
                                    const std::function<void(const Ledger&)>& before_replacing) const;

 private:
  std::filesystem::path journal_;
  Ledger accounts_;
};

}  // namespace parley::accounting
