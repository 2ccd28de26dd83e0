#include "negotiator/daemon/web/job_answers.hpp"

#include <algorithm>

#include "negotiator/ads/job_ad.hpp"
#include "negotiator/cycle/model/explanation.hpp"
#include "negotiator/cycle/report/report.hpp"
#include "negotiator/daemon/web/layout.hpp"

namespace parley::web {
namespace {

using cycle::Report;

JobAnswer answer_of(const Report::Idle& idle, const Report& report) {
  const cycle::Rejection& rejection = report.rejections[idle.rejection];
  return {std::string{idle.schedd}, std::string{idle.submitter}, code_of(rejection.reason),
          sentence_of(rejection)};
}

std::vector<JobAnswer> recorded_answers(const cycle::JobId& job, const Report& report) {
  std::vector<JobAnswer> answers;
  const auto is_open = [&](std::string_view schedd) {
    return job.may_be_at(schedd) && std::ranges::count(answers, schedd, &JobAnswer::schedd) == 0;
  };
  for (const Report::Match& match : report.matches) {
    if (match.cluster != job.cluster || match.proc != job.proc || !is_open(match.schedd)) continue;
    answers.push_back({std::string{match.schedd}, std::string{match.submitter}, "matched",
                       cycle::match_sentence(match.slot, match.preempts)});
  }
  for (const Report::Idle& idle : report.idle) {
    if (idle.cluster == job.cluster && idle.first_proc <= job.proc && job.proc <= idle.last_proc &&
        is_open(idle.schedd))
      answers.push_back(answer_of(idle, report));
  }
  return answers;
}

/// A schedd asks once for all the jobs of an autocluster, so the answer to that request is theirs.
JobAnswer answer_of(const QueuedJob& queued, const cycle::JobId& job, const Report& report) {
  if (queued.status != JobAd::kIdle)
    return {.schedd = queued.schedd, .sentence = cycle::status_sentence(queued.status)};
  const auto recorded = recorded_answers({queued.schedd, job.cluster, job.proc}, report);
  if (!recorded.empty()) return recorded.front();
  const Report::Idle* request = nullptr;
  for (const Report::Idle& idle : report.idle) {
    if (idle.autocluster < 0 || idle.autocluster != queued.autocluster || idle.schedd != queued.schedd)
      continue;
    if (request == nullptr || (idle.cluster == job.cluster && request->cluster != job.cluster))
      request = &idle;
  }
  if (request != nullptr) return answer_of(*request, report);
  return {
      .schedd = queued.schedd,
      .sentence =
          "the job is idle, and the last cycle turned down no job like it; it may be new, or about to start"};
}

}  // namespace

cycle::JobId narrowed(cycle::JobId job, const Report& report) {
  const auto idle = std::ranges::find_if(report.idle, [&](const Report::Idle& each) {
    return each.cluster == job.cluster && job.may_be_at(each.schedd);
  });
  if (job.any_proc && idle != report.idle.end()) job.proc = idle->first_proc;
  return job;
}

std::vector<JobAnswer> answers_about(const cycle::JobId& job, const Report& report, const JobFinder& find) {
  if (!find) return recorded_answers(job, report);
  std::vector<JobAnswer> answers;
  try {
    for (const QueuedJob& queued : find(report, job)) answers.push_back(answer_of(queued, job, report));
  } catch (const std::exception&) {
    answers = recorded_answers(job, report);
    if (answers.empty()) throw;
  }
  return answers;
}

Html answer_card(const cycle::JobId& job, const JobAnswer& answer) {
  Html content{"<p class='answer'>{}</p>", answer.sentence};
  if (!answer.code.empty()) content += Html{"<p><code>{}</code></p>", answer.code};
  if (!answer.submitter.empty()) content += note("Submitted as " + answer.submitter);
  return card(fmt::format("Job {}{}{}", job.text(), answer.schedd.empty() ? "" : " at ", answer.schedd),
              content);
}

}  // namespace parley::web
