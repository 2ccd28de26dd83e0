#include "accounting/journal/journal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>

#include "accounting/ledger/leases.hpp"
#include "classad/byte_order_mark.hpp"
#include "classad/formats/byte_stream.hpp"

namespace parley::accounting {
namespace {

constexpr std::size_t kMaxLineBytes = std::size_t{1} << 20;
constexpr std::string_view kCustomer = "Customer.";
constexpr std::string_view kAccountant = "Accountant.";

enum class Operation : std::uint8_t { create = 101, destroy, set, unset, begin, commit, sequence };

/// The attributes of a journal's ad that Parley reads. All are numbers.
struct JournalAd {
  using Figure = std::optional<double>;
  Figure updated, priority, factor, ceiling, floor, slots, weight, subtree_weight, slot_seconds,
      weight_seconds, uncharged_slot_seconds, uncharged_weight_seconds, first_charged, last_charged;
  Figure former_factor, factor_expires, former_ceiling, ceiling_expires, former_floor, floor_expires;
};
using Field = JournalAd::Figure JournalAd::*;

constexpr std::array<std::pair<std::string_view, Field>, 14> kFields{{
    {"LastUpdateTime", &JournalAd::updated},
    {"Priority", &JournalAd::priority},
    {"PriorityFactor", &JournalAd::factor},
    {"Ceiling", &JournalAd::ceiling},
    {"Floor", &JournalAd::floor},
    {"ResourcesUsed", &JournalAd::slots},
    {"WeightedResourcesUsed", &JournalAd::weight},
    {"HierWeightedResourcesUsed", &JournalAd::subtree_weight},
    {"AccumulatedUsage", &JournalAd::slot_seconds},
    {"WeightedAccumulatedUsage", &JournalAd::weight_seconds},
    {"UnchargedTime", &JournalAd::uncharged_slot_seconds},
    {"WeightedUnchargedTime", &JournalAd::uncharged_weight_seconds},
    {"BeginUsageTime", &JournalAd::first_charged},
    {"LastUsageTime", &JournalAd::last_charged},
}};

struct LeaseFields {
  Leased setting;
  Field former;
  Field expires;
};
constexpr std::array<LeaseFields, kAllLeased.size()> kLeaseFields{{
    {Leased::factor, &JournalAd::former_factor, &JournalAd::factor_expires},
    {Leased::ceiling, &JournalAd::former_ceiling, &JournalAd::ceiling_expires},
    {Leased::floor, &JournalAd::former_floor, &JournalAd::floor_expires},
}};

struct Record {
  Operation operation{};
  std::size_t line = 0;
  std::string key{};  ///< Empty if the record changes no account.
  Field field = nullptr;
  double value = 0;
};

/// Takes one line apart. Its errors lack the file's name.
class RecordParser {
 public:
  RecordParser(std::string_view text, std::size_t line)
      : text_{text}, rest_{ascii::trim(text)}, line_{line} {}

  Record parse() {
    Record record{.operation = operation(), .line = line_};
    if (record.operation == Operation::begin || record.operation == Operation::commit) {
      // HTCondor may put a comment after a commit.
      if (!rest_.empty() && !rest_.starts_with('#')) fail(rest_, "expected the end of the line");
      return record;
    }
    const std::string_view key = word("a key");
    const bool is_account = key.starts_with(kCustomer) || key == kAccountant;
    if (record.operation == Operation::set || record.operation == Operation::unset) {
      const Field field = field_named(word("an attribute's name"));
      if (record.operation == Operation::set && rest_.empty()) fail(rest_, "expected a value");
      if (!is_account || field == nullptr) return record;
      record.field = field;
      if (record.operation == Operation::set) record.value = number();
    }
    if (is_account) record.key = key;
    return record;
  }

 private:
  [[noreturn]] void fail(std::string_view at, std::string message) const {
    throw InputError{{.line = line_, .column = static_cast<std::size_t>(at.data() - text_.data()) + 1},
                     std::move(message)};
  }

  std::string_view word(std::string_view what) {
    if (rest_.empty()) fail(rest_, fmt::format("expected {}", what));
    const std::string_view found = rest_.substr(0, rest_.find_first_of(" \t"));
    if (found.find('\0') != std::string_view::npos) fail(found, fmt::format("a NUL byte in {}", what));
    rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(" \t", found.size())));
    return found;
  }

  Operation operation() {
    const std::string_view code = word("a record's type");
    if (code.size() != 3 || code < "101" || code > "107") {
      fail(code, "not a record of Accountantnew.log: expected a type from 101 to 107");
    }
    return static_cast<Operation>(100 + code.back() - '0');
  }

  static Field field_named(std::string_view name) {
    const auto* found =
        std::ranges::find_if(kFields, [&](auto& row) { return ascii::iequals(row.first, name); });
    if (found != kFields.end()) return found->second;
    for (const auto& [setting, former, expires] : kLeaseFields) {
      if (ascii::iequals(names_of(setting).former, name)) return former;
      if (ascii::iequals(names_of(setting).expires, name)) return expires;
    }
    return nullptr;
  }

  [[nodiscard]] double number() const {
    double value = 0;
    const char* const end = rest_.data() + rest_.size();
    if (std::from_chars(rest_.data(), end, value) != std::from_chars_result{end, std::errc{}}) {
      fail(rest_, "expected a number");
    }
    return value;
  }

  std::string_view text_;
  std::string_view rest_;
  std::size_t line_;
};

std::int64_t whole(const JournalAd::Figure& figure) {
  constexpr double kMax = 1e18;
  return static_cast<std::int64_t>(std::clamp(figure.value_or(0), 0.0, kMax));
}

/// Bounds an amount, so that sums and products of amounts stay finite.
double amount(double figure) {
  constexpr double kMax = 1e100;
  return std::clamp(figure, 0.0, kMax);
}

Leases leases_of(const JournalAd& ad) {
  Leases leases;
  for (const auto& [setting, former, expires] : kLeaseFields) {
    // HTCondor ends a lease by setting its time to 0, and leaves the former value standing.
    if (whole(ad.*expires) > 0)
      leases[setting] = {whole(ad.*expires), (ad.*former).value_or(unset_value(setting))};
  }
  return leases;
}

Account to_account(const JournalAd& ad) {
  // HTCondor keeps the time of claims that began or ended since its last charge apart, as uncharged time.
  const auto sum = [](const JournalAd::Figure& usage, const JournalAd::Figure& uncharged) {
    return amount(usage.value_or(0) + uncharged.value_or(0));
  };
  const double weight = amount(ad.weight.value_or(0));
  return {.real_priority = std::max(kMinPriority, amount(ad.priority.value_or(0))),
          .factor = std::clamp(ad.factor.value_or(0), 0.0, kMaxFactor),
          .ceiling = ad.ceiling.value_or(-1) < 0 ? std::nullopt : std::optional{whole(ad.ceiling)},
          .floor = whole(ad.floor),
          .use = {.slots = whole(ad.slots), .weight = weight},
          .slot_seconds = sum(ad.slot_seconds, ad.uncharged_slot_seconds),
          .weight_seconds = sum(ad.weight_seconds, ad.uncharged_weight_seconds),
          .first_charged = whole(ad.first_charged),
          .last_charged = whole(ad.last_charged),
          .subgroup_weight = amount(ad.subtree_weight.value_or(0) - weight),
          .leases = leases_of(ad)};
}

/// Applies the journal's lines to a table of ads. Only the table and the open transaction are kept in memory.
class Replay {
 public:
  Replay(std::string file, std::vector<Diagnostic>& warnings) : file_{std::move(file)}, warnings_{warnings} {}

  [[nodiscard]] Place next_line() const { return {.file = file_, .line = line_ + 1}; }

  void play(std::string_view text) {
    ++line_;
    if (ascii::trim(text).empty()) return;
    try {
      take(RecordParser{text, line_}.parse());
    } catch (const InputError& error) {
      if (!damage_) damage_ = error.diagnostic();
    }
    // Damage does no harm in a transaction that never commits.
    if (damage_ && opened_at_ == 0) {
      throw InputError{{file_, damage_->place.line, damage_->place.column}, damage_->message};
    }
  }

  Ledger finish(std::string_view half_line) {
    if (opened_at_ != 0) warn(opened_at_, "the last transaction is unfinished, and was dropped");
    if (!ascii::trim(half_line).empty()) warn(line_ + 1, "the last line is unfinished, and was dropped");
    Ledger ledger;
    for (const auto& [key, ad] : ads_) {
      if (key == kAccountant) {
        ledger.updated = whole(ad.updated);
      } else {
        add_account(ledger, key.substr(kCustomer.size()), to_account(ad));
      }
    }
    return ledger;
  }

 private:
  void warn(std::size_t line, std::string message) {
    warnings_.push_back({{file_, line}, std::move(message)});
  }

  void take(Record record) {
    if (record.operation == Operation::begin && opened_at_ == 0) opened_at_ = record.line;
    if (record.operation == Operation::commit) opened_at_ = 0;
    if (!record.key.empty()) pending_.push_back(std::move(record));
    if (opened_at_ != 0) return;
    for (const Record& each : pending_) apply(each);
    pending_.clear();
  }

  void apply(const Record& record) {
    if (record.operation == Operation::create) ads_.try_emplace(record.key);
    if (record.operation == Operation::destroy) ads_.erase(record.key);
    if (record.field == nullptr) return;
    const auto ad = ads_.find(record.key);
    if (ad == ads_.end()) {
      warn(record.line, "no earlier record creates this account; the value was left out");
    } else if (record.operation == Operation::unset) {
      (ad->second.*record.field).reset();
    } else if (std::isfinite(record.value)) {
      ad->second.*record.field = record.value;
    } else {
      warn(record.line, "the value is not finite, and was left out");
    }
  }

  void add_account(Ledger& ledger, const std::string& name, const Account& account) {
    if (name.find('@') != std::string::npos) {
      ledger.submitters[name] = account;
      return;
    }
    const auto [group, is_new] = ledger.groups.try_emplace(name, account);
    if (is_new) return;
    warn(0, fmt::format("the groups {:?} and {:?} differ only in case; the one charged last was kept",
                        group->first, name));
    if (account.last_charged > group->second.last_charged) group->second = account;
  }

  std::string file_;
  std::vector<Diagnostic>& warnings_;
  std::map<std::string, JournalAd> ads_;
  std::size_t line_ = 0;
  std::size_t opened_at_ = 0;  ///< The line that began the open transaction, if there is one.
  std::vector<Record> pending_;
  std::optional<Diagnostic> damage_;
};

/// Refuses a wrong encoding or wrong line ends, and skips a byte-order mark.
void skip_preamble(classad::ByteStream& stream) {
  const std::string_view head = stream.head();
  if (head.substr(0, 4).find('\0') != std::string_view::npos) {
    throw InputError{{stream.name()}, "the file is UTF-16, UTF-32 or binary; save it as UTF-8"};
  }
  if (head.find('\n') == std::string_view::npos && ascii::trim(head).find('\r') != std::string_view::npos) {
    throw InputError{{stream.name()}, "the lines end in CR alone; save the file with LF or CRLF"};
  }
  std::array<char, classad::kByteOrderMark.size()> mark{};
  if (head.starts_with(classad::kByteOrderMark)) stream.read(mark);
}

}  // namespace

Ledger read_journal(const std::filesystem::path& path, std::vector<Diagnostic>& warnings) {
  classad::ByteStream stream{path};
  skip_preamble(stream);
  Replay replay{stream.name(), warnings};
  std::vector<char> block(std::size_t{64} << 10);
  std::string unplayed;
  while (const std::size_t size = stream.read(block)) {
    unplayed.append(block.data(), size);
    std::size_t start = 0;
    for (auto end = unplayed.find('\n'); end != std::string::npos; end = unplayed.find('\n', start)) {
      replay.play(std::string_view{unplayed}.substr(start, end - start));
      start = end + 1;
    }
    unplayed.erase(0, start);
    if (unplayed.size() > kMaxLineBytes)
      throw LimitError{replay.next_line(), "the line is longer than 1 MiB"};
  }
  return replay.finish(unplayed);
}

}  // namespace parley::accounting
