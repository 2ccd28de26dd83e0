#include "accounting/ledger/priority_overrides.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "accounting/ledger/account_edits.hpp"
#include "accounting/ledger/leases.hpp"
#include "classad/evaluator.hpp"
#include "classad/print.hpp"

namespace parley::accounting {
namespace {

using classad::Name;
using classad::Type;
using classad::Value;

/// Reads the attributes of one account. Where one ad holds all accounts, each name ends in the account's
/// number.
class AccountAdReader {
 public:
  AccountAdReader(const classad::AdFile& file, std::size_t ad, std::string_view suffix,
                  classad::Evaluator& evaluator)
      : file_{file}, ad_{ad}, suffix_{suffix}, evaluator_{evaluator} {}

  /// Returns nothing for a group's account.
  [[nodiscard]] std::optional<PriorityOverride> read() const {
    PriorityOverride result{.submitter = std::string{value("Name").text().value_or("")}};
    if (result.submitter.empty()) refuse("Name", "a submitter's name");
    // The ads of slots and daemons have a Name too, so the type is checked.
    if (const auto type = value("MyType").text().value_or("");
        !type.empty() && !ascii::iequals(type, "Accounting"))
      refuse("MyType", "\"Accounting\"");
    if (is_group(result.submitter)) return std::nullopt;

    // HTCondor shows 0 for a factor that was never given.
    if (const auto factor = number("PriorityFactor"); factor != 0.0) result.factor = factor;
    if (result.factor && (*result.factor < kMinFactor || *result.factor > kMaxFactor)) {
      refuse("PriorityFactor", fmt::format("from {} to {}", kMinFactor, kMaxFactor));
    }
    if (const auto effective = number("Priority")) {
      if (*effective < 0) refuse("Priority", "at least 0");
      result.factor = result.factor.value_or(kMinFactor);
      result.real_priority = std::clamp(*effective / *result.factor, kMinPriority, kMaxFactor);
    }
    result.ceiling = whole_number("Ceiling");
    result.floor = whole_number("Floor");
    for (const Leased setting : kAllLeased) {
      const LeaseNames& names = names_of(setting);
      if (const std::int64_t expires = whole_number(names.expires).value_or(0); expires > 0)
        result.leases[setting] = {expires, number(names.former).value_or(unset_value(setting))};
    }
    return result;
  }

 private:
  [[nodiscard]] bool is_group(std::string_view name) const {
    if (const auto flag = value("IsAccountingGroup").number()) return *flag != 0;
    return name.find('@') == std::string_view::npos && number("PriorityFactor") == 0.0;
  }

  [[nodiscard]] Value value(std::string_view attribute) const {
    const std::string spelling = std::string{attribute}.append(suffix_);
    return evaluator_.attribute(Name{spelling}, file_.ads[ad_]);
  }

  [[nodiscard]] std::optional<double> number(std::string_view attribute) const {
    const Value found = value(attribute);
    if (found.is(Type::undefined)) return std::nullopt;
    const auto result = found.number();
    if (!result || found.is(Type::boolean) || !std::isfinite(*result)) refuse(attribute, "a number");
    return result;
  }

  [[nodiscard]] std::optional<std::int64_t> whole_number(std::string_view attribute) const {
    const auto found = number(attribute);
    if (!found) return std::nullopt;
    if (std::trunc(*found) != *found || std::abs(*found) >= 0x1p63) refuse(attribute, "a whole number");
    return static_cast<std::int64_t>(*found);
  }

  [[noreturn]] void refuse(std::string_view attribute, std::string_view wanted) const {
    throw InputError{file_.place_of(ad_), fmt::format("{}{} of ad {} must be {}, not {}", attribute, suffix_,
                                                      ad_ + 1, wanted, classad::to_string(value(attribute)))};
  }

  const classad::AdFile& file_;
  std::size_t ad_;
  std::string_view suffix_;
  classad::Evaluator& evaluator_;
};

/// The endings of `Name1`, `Name2` and so on, or the empty one for an ad of a single account.
std::vector<std::string_view> suffixes_in(const classad::Ad& ad) {
  constexpr std::string_view kName = "Name";
  std::vector<std::string_view> suffixes;
  for (const Name& name : ad.layout().names()) {
    if (!ascii::istarts_with(name.spelling(), kName) || name == Name{kName}) continue;
    const std::string_view suffix = name.spelling().substr(kName.size());
    if (suffix.find_first_not_of("0123456789") == std::string_view::npos) suffixes.push_back(suffix);
  }
  if (suffixes.empty() && !ad.defines(Name{"NumSubmittors"})) suffixes.emplace_back();
  return suffixes;
}

}  // namespace

std::vector<PriorityOverride> read_overrides(const classad::AdFile& file) {
  classad::Evaluator evaluator;
  std::vector<PriorityOverride> overrides;
  for (std::size_t ad = 0; ad < file.ads.size(); ++ad) {
    for (const std::string_view suffix : suffixes_in(file.ads[ad])) {
      if (auto found = AccountAdReader{file, ad, suffix, evaluator}.read())
        overrides.push_back(std::move(*found));
    }
  }
  return overrides;
}

void apply(Ledger& ledger, std::span<const PriorityOverride> overrides) {
  for (const PriorityOverride& given : overrides) {
    Account& account = ledger.submitters[given.submitter];
    account.real_priority = given.real_priority.value_or(account.real_priority);
    account.factor = given.factor.value_or(account.factor);
    if (given.floor) set_floor(account, *given.floor);
    if (given.ceiling) set_ceiling(account, *given.ceiling);
    for (const auto& [setting, lease] : given.leases) account.leases[setting] = lease;
    end_expired_leases(account, ledger.updated);
  }
}

}  // namespace parley::accounting
