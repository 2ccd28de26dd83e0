#pragma once

#include "negotiator/cycle/answers/job_answer.hpp"
#include "negotiator/cycle/answers/question.hpp"
#include "negotiator/cycle/negotiate.hpp"

namespace parley::cycle {

/// The job that the question is about. Throws NoSingleSubject if its subject is no job's id.
[[nodiscard]] JobId job_of(const Question& question);

/// Decides a cycle, and answers questions about it. It borrows the inputs. Use it on one thread at a time.
class Inquiry {
 public:
  Inquiry(const Snapshot& pool, const CycleSettings& settings, const accounting::Ledger& ledger)
      : pool_{pool},
        settings_{settings},
        ledger_{ledger},
        negotiation_{negotiate(pool, settings, ledger, {.reasons_follow = false})} {}

  /// The question is about no single job. Throws NoSingleSubject if there is no such group or submitter.
  [[nodiscard]] Answer answer(const Question& question);
  [[nodiscard]] JobExplanation explain(JobPlace job) { return negotiation_.explain_job(job); }

 private:
  [[nodiscard]] Answer about_idle_jobs(const std::function<bool(std::uint32_t queue)>& counts);
  [[nodiscard]] Answer about_group(std::string_view name);
  [[nodiscard]] Answer about_submitter(std::string_view name);
  [[nodiscard]] Answer about_pool();

  const Snapshot& pool_;
  const CycleSettings& settings_;
  const accounting::Ledger& ledger_;
  Negotiation negotiation_;
};

}  // namespace parley::cycle
