#include "negotiator/pool/files/dump_inquiry.hpp"

#include "negotiator/pool/files/find_in_dump.hpp"

namespace parley::pool {

cycle::Answer DumpInquiry::answer(const cycle::Question& question) {
  if (question.about != cycle::Question::About::job) return inquiry().answer(question);
  const DumpedJob job = find_in_dump(cycle::job_of(question), jobs_, snapshot_);
  if (const cycle::UnseenJobs* unseen = find_unseen(snapshot_.unseen, job.id))
    return job_answer(job.id, "", {unseen->reason, unseen->sentence});
  if (!job.idle) return job_answer(job.id, "", cycle::explain_status(job.ad));
  return job_answer(job.id, snapshot_.queues[job.idle->queue].submitter, inquiry().explain(*job.idle));
}

}  // namespace parley::pool
