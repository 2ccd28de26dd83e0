#pragma once

#include <filesystem>
#include <vector>

#include "accounting/store/store.hpp"
#include "classad/diagnostic.hpp"

namespace parley::daemon {

/// Throws what import_once() would throw for the journal.
void check_importable(const std::filesystem::path& journal);

/// Fills a database that was never used from condor_negotiator's journal, if there is one; a damaged journal
/// throws InputError. For any other database, it only warns if the journal is newer.
void import_once(const std::filesystem::path& journal, accounting::Store& store,
                 std::vector<Diagnostic>& warnings);

}  // namespace parley::daemon
