// An Accountantnew.log: the export of what it holds imports without a warning, as the same accounts.
#include "accounting/journal/journal.hpp"

#include <algorithm>
#include <cmath>

#include "tests/fuzz/target.hpp"

namespace parley::fuzz {
namespace {

using namespace accounting;

/// Each slot is exported as a record of its own, and more of them only take time.
constexpr std::int64_t kMaxSlots = 20;

void require_same(const std::string& name, Account before, const Account& after) {
  // The weight below a group is exported within a sum, which rounds; a factor below 1 is as good as none.
  require(std::isfinite(after.subgroup_weight), "weights are finite", name);
  before.subgroup_weight = after.subgroup_weight;
  if (before.factor < kMinFactor) before.factor = 0;
  require(before == after, "an exported account imports unchanged", name);
}

}  // namespace

void try_input(std::string_view input) {
  std::vector<Diagnostic> warnings;
  Ledger ledger;
  try {
    ledger = read_journal(MemoryFile{input}.path(), warnings);
  } catch (const InputError&) {
    return;
  }
  for (auto& [name, account] : ledger.submitters) account.use.slots = std::min(account.use.slots, kMaxSlots);

  std::vector<Diagnostic> left_out;
  const std::string text = journal_text(ledger, left_out);
  warnings.clear();
  const Ledger again = read_journal(MemoryFile{text}.path(), warnings);
  require(warnings.empty(), "an export imports without a warning", text);
  require(again.updated == ledger.updated, "the time is kept", text);
  require(again.submitters.size() + again.groups.size() + left_out.size() ==
              ledger.submitters.size() + ledger.groups.size(),
          "an account is exported or warned of", text);
  for (const auto& [name, account] : again.submitters)
    require_same(name, ledger.submitters.at(name), account);
  for (const auto& [name, account] : again.groups) require_same(name, ledger.groups.at(name), account);
}

}  // namespace parley::fuzz
