#pragma once

#include <optional>

#include "classad/formats/ad_file.hpp"
#include "negotiator/cycle/answers/inquiry.hpp"

namespace parley::pool {

/// Answers questions about a cycle over dumps, which it decides when one first needs it. It borrows the
/// inputs. Use it on one thread at a time.
class DumpInquiry {
 public:
  /// `snapshot` is that of `jobs`.
  DumpInquiry(const classad::AdFile& jobs, const cycle::Snapshot& snapshot,
              const cycle::CycleSettings& settings, const accounting::Ledger& ledger)
      : jobs_{jobs}, snapshot_{snapshot}, settings_{settings}, ledger_{ledger} {}

  /// Throws NoSingleSubject.
  [[nodiscard]] cycle::Answer answer(const cycle::Question& question);

 private:
  cycle::Inquiry& inquiry() { return inquiry_ ? *inquiry_ : inquiry_.emplace(snapshot_, settings_, ledger_); }

  const classad::AdFile& jobs_;
  const cycle::Snapshot& snapshot_;
  const cycle::CycleSettings& settings_;
  const accounting::Ledger& ledger_;
  std::optional<cycle::Inquiry> inquiry_;
};

}  // namespace parley::pool
