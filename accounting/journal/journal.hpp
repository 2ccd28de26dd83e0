#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "accounting/ledger/ledger.hpp"
#include "classad/diagnostic.hpp"

// Accountantnew.log, where condor_negotiator keeps its accounts.
namespace parley::accounting {

/// The accounts that replaying the journal gives. What a crash leaves at its end, half a line or an
/// unfinished transaction, is dropped with a warning. Any other damage throws InputError with its place.
[[nodiscard]] Ledger read_journal(const std::filesystem::path& path, std::vector<Diagnostic>& warnings);

/// A journal that lets condor_negotiator continue with the ledger's accounts.
/// Accounts whose names the format cannot hold are left out with a warning.
[[nodiscard]] std::string journal_text(const Ledger& ledger, std::vector<Diagnostic>& warnings);

}  // namespace parley::accounting
