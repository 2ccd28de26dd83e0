#include "negotiator/cycle/explain/funnel.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "classad/print.hpp"
#include "negotiator/cycle/explain/job_probe.hpp"
#include "negotiator/cycle/placement/concurrency_gate.hpp"

namespace parley::cycle {
namespace {

constexpr std::size_t kMaxJobClauses = 100;
constexpr std::size_t kMaxSlotClauses = 8;

std::string text_of(const match::Clause& clause) {
  const std::string text = fmt::format("{:.400}", classad::to_string(*clause.expr));
  return clause.within == "Requirements" ? text : fmt::format("{}: {}", clause.within, text);
}

class Funnel {
 public:
  explicit Funnel(JobProbe& emptied) : emptied_{emptied}, left_{emptied.slots()} {
    steps.push_back({"pool", "all slots, emptied of their jobs", emptied.table().size()});
    if (emptied.settings().slot_constraint != nullptr)
      steps.push_back({"pool", "NEGOTIATOR_SLOT_CONSTRAINT", emptied.table().totals().slots});
    add_if_fewer("pool", "not about to shut down");
  }

  void add_job_clauses() {
    const std::vector<match::Clause> clauses = match::clauses_of(emptied_.job());
    for (const match::Clause& clause : std::span{clauses}.first(std::min(clauses.size(), kMaxJobClauses))) {
      std::erase_if(
          left_, [&](const match::Slot* slot) { return !emptied_.holds(clause, match::Side::job, *slot); });
      steps.push_back({"job", text_of(clause), left_.size()});
    }
  }

  // Each slot is counted under the first of its clauses that fails.
  void add_slot_clauses() {
    std::map<std::pair<std::string_view, const classad::Expr*>, std::size_t> refusals;
    std::erase_if(left_, [&](const match::Slot* slot) {
      return !std::ranges::all_of(match::clauses_of(slot->ad), [&](const match::Clause& clause) {
        const bool holds = emptied_.holds(clause, match::Side::slot, *slot);
        if (!holds) ++refusals[{clause.within, clause.expr}];
        return holds;
      });
    });
    std::map<std::string, std::size_t> by_text;
    for (const auto& [clause, count] : refusals) by_text[text_of({clause.second, clause.first})] += count;
    std::vector<std::pair<std::string, std::size_t>> worst{by_text.begin(), by_text.end()};
    std::ranges::sort(worst, [](const auto& a, const auto& b) {
      return std::tie(b.second, a.first) < std::tie(a.second, b.first);
    });
    worst.resize(std::min(worst.size(), kMaxSlotClauses));
    for (auto& [text, count] : worst) steps.push_back({"slot", std::move(text), steps.back().slots - count});
    if (worst.empty()) steps.push_back({"slot", "their own Requirements", left_.size()});
    add_if_fewer("slot", "other clauses of their Requirements");

    left_ = emptied_.fitting(std::move(left_), emptied_.job());
    add_if_fewer("slot", "have what the job requests");
  }

  void add_limits(JobProbe& present, const Rejection& rejection) {
    const CycleSettings& settings = present.settings();
    left_ = present.fitting(present.slots(), present.job());
    steps.push_back({"room", "have room at the end of this cycle", left_.size()});

    const Submitter& submitter = present.submitter();
    const auto add = [&](Reason reason, bool applies, std::string text) {
      if (rejection.reason == reason) left_.clear();
      if (applies || rejection.reason == reason) steps.push_back({"limit", std::move(text), left_.size()});
    };
    add(Reason::excluded, false, rejection.subject);
    if (const std::string_view rule = rule_behind(rejection.reason); !rule.empty()) {
      add(rejection.reason, true, std::string{rule});
      return;
    }
    ConcurrencyGate gate = present.concurrency_gate();
    std::erase_if(left_, [&](const match::Slot* slot) { return !gate.is_open() || !gate.admits(*slot); });
    add(Reason::concurrency_limit, gate.has_limits(), "concurrency limits");
    add(Reason::ceiling, submitter.ceiling.has_value(), "ceiling of " + submitter.name);
    const bool held_by_quota = rejection.reason == Reason::group_quota;
    add(Reason::group_quota, settings.has_groups(),
        "quota of group " + (held_by_quota ? rejection.subject : settings.groups[submitter.group].name));
    add(Reason::fair_share, true, "fair share of " + submitter.name);
  }

  std::vector<FunnelStep> steps;

 private:
  void add_if_fewer(std::string_view stage, std::string text) {
    if (left_.size() < steps.back().slots) steps.push_back({stage, std::move(text), left_.size()});
  }

  JobProbe& emptied_;
  SlotList left_;
};

}  // namespace

std::vector<FunnelStep> funnel_of(JobProbe& emptied, JobProbe& present, const Rejection& rejection) {
  Funnel funnel{emptied};
  funnel.add_job_clauses();
  funnel.add_slot_clauses();
  if (rejection.reason != Reason::never_fits) funnel.add_limits(present, rejection);
  return std::move(funnel.steps);
}

}  // namespace parley::cycle
