#pragma once

#include "negotiator/cycle/answers/answerer.hpp"
#include "negotiator/pool/accounts.hpp"
#include "negotiator/pool/files/dump_inquiry.hpp"
#include "negotiator/pool/files/file_pool.hpp"

namespace parley::pool {

/// Runs one cycle over files, and keeps its inputs to answer questions about it.
class KeptDumps final : public cycle::Answerer {
 public:
  KeptDumps(FileInputs inputs, cycle::CycleSettings settings)
      : pool_{std::move(inputs)}, settings_{std::move(settings)} {}

  /// Call it once, before any question.
  [[nodiscard]] cycle::Report run_cycle(const StoredAccounts& stored);
  [[nodiscard]] cycle::Answer answer(const cycle::Question& question) override;

 private:
  FilePool pool_;
  cycle::CycleSettings settings_;
  accounting::Ledger ledger_;
  DumpInquiry inquiry_{pool_.jobs(), pool_.snapshot(), settings_, ledger_};
};

}  // namespace parley::pool
