#include "accounting/store/journal_import.hpp"

#include <utility>

#include "accounting/journal/journal.hpp"

namespace parley::accounting {
namespace {

bool is_blank(const Ledger& ledger) {
  return ledger.updated == 0 && !ledger.has_accounts();
}

}  // namespace

bool is_unused(const Store& store) {
  return is_blank(store.ledger()) && !store.latest_cycle();
}

JournalImport::JournalImport(std::filesystem::path journal, std::vector<Diagnostic>& warnings)
    : journal_{std::move(journal)}, accounts_{read_journal(journal_, warnings)} {}

JournalImport::Age JournalImport::age_against(const Ledger& stored) const {
  if (accounts_.updated == stored.updated) return Age::same;
  return accounts_.updated < stored.updated ? Age::older : Age::newer;
}

void JournalImport::import_on_request(const std::filesystem::path& database, bool force,
                                      Store::Warn warn) const {
  if (!accounts_.has_accounts()) throw InputError{{journal_.string()}, "the file holds no accounts"};
  Store::open(database, std::move(warn)).replace_accounts(accounts_, [&](const Ledger& stored) {
    if (stored.has_accounts() && !force)
      throw InputError{{database.string()}, "the database already has accounts; --force replaces them"};
  });
}

void JournalImport::import_into_unused(Store& store) const {
  store.replace_accounts(accounts_, [&](const Ledger& stored) {
    if (!is_blank(stored)) throw InputError{{journal_.string()}, "the database changed during the import"};
  });
}

JournalImport::Age JournalImport::import_if_newer(
    Store& store, const std::function<void(const Ledger&)>& before_replacing) const {
  if (accounts_.updated == 0) {
    throw InputError{{journal_.string()},
                     "it has no LastUpdateTime, so it may be cut short; replace or remove it"};
  }
  const Age journal_age = age_against(store.ledger());
  if (journal_age == Age::newer) store.replace_accounts(accounts_, before_replacing);
  return journal_age;
}

}  // namespace parley::accounting
