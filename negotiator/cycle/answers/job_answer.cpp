#include "negotiator/cycle/answers/job_answer.hpp"

#include <array>

#include "negotiator/ads/job_ad.hpp"

namespace parley::cycle {
namespace {

Answer answer_of(const Change& change) {
  constexpr std::array kKinds{"attribute",         "attribute",       "request",
                              "first_in_queue",    "quota",           "ceiling",
                              "concurrency_limit", "priority_factor", "cap"};
  Answer answer{{"kind", kKinds.at(static_cast<std::size_t>(change.kind))}};
  if (change.kind == Change::Kind::first_in_queue) return answer;
  answer["name"] = change.subject;
  if (!change.resource.empty()) answer["resource"] = change.resource;
  if (!change.partition.empty()) answer["partition"] = change.partition;
  answer["value"] =
      change.kind == Change::Kind::attribute ? Answer(change.expression) : Answer(change.amount);
  return answer;
}

void add_suggestions(std::span<const Suggestion> suggestions, bool starts, Answer& answer) {
  Answer& texts = answer[starts ? "suggestions" : "partial_suggestions"] = Answer::array();
  for (const Suggestion& suggestion : suggestions) texts.push_back(suggestion.text);
  for (const Suggestion& suggestion : suggestions) {
    Answer changes = Answer::array();
    for (const Change& change : suggestion.changes) changes.push_back(answer_of(change));
    answer["remedies"].push_back({{"text", suggestion.text}, {"starts", starts}, {"changes", changes}});
  }
}

}  // namespace

Answer job_answer(const JobId& job, std::string_view submitter, const JobExplanation& explanation) {
  Answer answer{{"job", job.text()}};
  if (!job.schedd.empty()) answer["schedd"] = job.schedd;
  if (!submitter.empty()) answer["submitter"] = submitter;
  answer["reason"] = explanation.reason;
  answer["detail"] = explanation.detail;
  for (const auto* list : {"obstacles", "funnel", "suggestions", "partial_suggestions", "remedies"})
    answer[list] = Answer::array();
  for (const auto& [reason, subject, detail, figures, is_hidden] : explanation.obstacles) {
    answer["obstacles"].push_back({{"reason", reason},
                                   {"subject", subject},
                                   {"detail", detail},
                                   {"figures", figures},
                                   {"hidden", is_hidden}});
  }
  for (const auto& [stage, text, slots, facts] : explanation.funnel) {
    answer["funnel"].push_back({{"stage", stage}, {"text", text}, {"slots", slots}});
    if (!facts.empty()) answer["funnel"].back()["facts"] = facts;
  }
  add_suggestions(explanation.suggestions, true, answer);
  add_suggestions(explanation.partial, false, answer);
  for (const auto& [name, reason, detail] : explanation.partitions)
    answer["partitions"].push_back({{"name", name}, {"reason", reason}, {"detail", detail}});
  answer["notes"] = explanation.notes;
  return answer;
}

JobExplanation explain_status(const classad::Ad& ad) {
  classad::Evaluator evaluator;
  const JobAd job{ad, evaluator};
  const std::int64_t status = job.integer(attr::kJobStatus).value_or(0);
  if (status == JobAd::kIdle)
    return {code_of(Reason::excluded),
            "the job is of the scheduler, local or grid universe, and needs no slot"};
  std::string detail = status_sentence(status);
  if (const auto why = status == JobAd::kHeld ? job.text(attr::kHoldReason) : std::nullopt)
    detail += fmt::format(": {:.2000}", why->substr(0, why->find_last_not_of(". \n") + 1));
  if (const auto slot = status == JobAd::kRunning ? job.text(attr::kRemoteHost) : std::nullopt)
    detail += fmt::format(" on {:.200}", *slot);
  return {"not_idle", detail};
}

}  // namespace parley::cycle
