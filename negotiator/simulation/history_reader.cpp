#include "negotiator/simulation/history_reader.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "accounting/ledger/holding.hpp"
#include "classad/formats/unreadable.hpp"
#include "negotiator/cycle/model/job_weigher.hpp"

namespace parley::simulation {
namespace {

using classad::Name;
using classad::Value;

constexpr std::int64_t kRemoved = 3;
constexpr std::int64_t kCompleted = 4;
constexpr Name kCompletionDate{"CompletionDate"};
constexpr Name kFirstStart{"JobStartDate"};
constexpr Name kLastStart{"JobCurrentStartDate"};
constexpr Name kAllSeconds{"RemoteWallClockTime"};
constexpr Name kLastSeconds{"LastRemoteWallClockTime"};
constexpr Name kKeptSeconds{"CommittedTime"};

/// A layer that hides what an ad has learnt since the job was submitted.
classad::Ad unstarted_layer(classad::Arena& arena, classad::ExprPool& expressions) {
  classad::AdBuilder layer{arena};
  layer.set(attr::kJobStatus.spelling(), Value::integer(JobAd::kIdle))
      .set("EnteredCurrentStatus", expressions.parse("QDate", classad::Syntax::new_strings));
  for (const char* name : {"NumJobStarts", "NumJobCompletions", "NumRestarts", "NumSystemHolds",
                           "CommittedTime", "CompletionDate", "RemoteWallClockTime"})
    layer.set(name, Value::integer(0));
  for (const char* name : {"JobStartDate", "JobCurrentStartDate", "JobCurrentStartExecutingDate",
                           "JobLastStartDate", "JobRunCount", "NumShadowStarts", "NumJobMatches", "NumHolds",
                           "LastHoldReasonCode", "LastMatchTime", "LastRemoteHost", "LastRemoteWallClockTime",
                           "MemoryUsage", "ResidentSetSize", "CpusUsage", "ExitCode"})
    layer.set(name, Value::undefined());
  return layer.build();
}

classad::Ad ad_of(std::string_view text, classad::ExprPool& expressions) {
  return *expressions.take_ad(text, {}).ad;
}

/// A time or a duration. One that is not positive was never set, and an absurd one counts so too.
std::optional<std::int64_t> seconds_in(const JobAd& ad, const Name& name) {
  const auto number = ad.number(name);
  return number > 0 && number < 0x1p40 ? std::optional{std::llround(*number)} : std::nullopt;
}

std::size_t restarts_of(const JobAd& ad) {
  const auto count = [&](const char* name) {
    return std::clamp<std::int64_t>(ad.integer(Name{name}).value_or(1), 1, INT32_MAX);
  };
  return std::max(count("NumJobStarts"), count("JobRunCount")) - 1;
}

/// How long the job would take on a slot that it could keep. Nothing if it never had one, or does not tell.
std::optional<std::int64_t> run_time_of(const JobAd& ad, bool is_restarted) {
  for (const Name& name : {is_restarted ? kKeptSeconds : kAllSeconds, kKeptSeconds, kLastSeconds}) {
    if (const auto seconds = seconds_in(ad, name)) return seconds;
  }
  auto start = seconds_in(ad, kLastStart);
  if (!start && !is_restarted) start = seconds_in(ad, kFirstStart);
  if (const auto end = seconds_in(ad, kCompletionDate); start && end >= start) return *end - *start;
  if (const auto seconds = seconds_in(ad, kAllSeconds)) return seconds;
  const bool took_no_time = ad.integer(attr::kJobStatus) == kCompleted && ad.number(kAllSeconds) == 0;
  return took_no_time ? std::optional<std::int64_t>{0} : std::nullopt;
}

std::optional<Cause> why_left_out(const JobAd& ad, bool has_run_time) {
  const auto status = ad.integer(attr::kJobStatus);
  if (!ad.needs_slot()) return Cause::needs_no_slot;
  if (ad.is_parallel()) return Cause::parallel;
  if (status != kCompleted && status != kRemoved) return Cause::not_finished;
  if (has_run_time) return std::nullopt;
  return status == kRemoved ? Cause::removed_before_start : Cause::no_run_time;
}

std::vector<Cause> assumptions_about(const JobAd& ad, bool is_restarted) {
  std::vector<Cause> causes;
  if (ad.integer(attr::kJobStatus) == kRemoved) causes.push_back(Cause::removed_after_start);
  if (ad.number(Name{"NumHolds"}) > 0 || ad.text(Name{"LastHoldReason"}) || ad.text(attr::kHoldReason))
    causes.push_back(Cause::held);
  if (is_restarted) causes.push_back(Cause::restarted);
  return causes;
}

/// A file without a last line end is whole if its last ad ends as the one before it does.
bool seems_cut_short(const classad::AdFile& file) {
  if (!file.unterminated || file.ads.size() < 2) return false;
  return file.ads.back().layout().names().back() != file.ads.end()[-2].layout().names().back();
}

}  // namespace

HistoryReader::HistoryReader(const Machines& machines, std::span<const Model> models,
                             classad::ExprPool& expressions)
    : present_{models.front()},
      kinds_{machines, models, expressions},
      evaluator_{present_.settings.environment(0)},
      unstarted_{unstarted_layer(arena_, expressions)},
      first_sizes_{ad_of(
          "[ImageSize = ExecutableSize; DiskUsage = ExecutableSize + (MY.TransferInputSizeMB ?: 0) * 1024]",
          expressions)},
      usual_requests_{
          ad_of("[Requirements = true; RequestCpus = 1; RequestMemory = 0; RequestDisk = 0]", expressions)} {
  for (const Machine& machine : machines.all()) {
    for (const match::Resource& resource : machine.resources->list) {
      if (std::ranges::count(provisions_, resource.request, &std::pair<Name, Name>::first) == 0)
        provisions_.emplace_back(resource.request,
                                 arena_.copy(fmt::format("{}Provisioned", resource.name.spelling())));
    }
  }
}

void HistoryReader::add(const classad::AdFile& part) {
  if (part.lacks_last_banner && !part.ads.empty()) {
    throw InputError{part.place_of(part.ads.size() - 1),
                     "this ad lacks the line of stars that ends the others, so the file is cut short"};
  }
  if (seems_cut_short(part)) {
    throw InputError{part.place_of(part.ads.size() - 1),
                     "the file ends within this ad, without a line end, so it seems to be cut short; if it "
                     "is whole, add a line end"};
  }
  for (std::size_t i = 0; i < part.ads.size(); ++i) add_job(part.ads[i], part.place_of(i));
}

void HistoryReader::add_job(const classad::Ad& ad, const Place& place) {
  if (is_partly_unreadable(ad))
    return history_.remarks[Cause::unreadable].add(fmt::format("{}:{}", place.file, place.line));
  const JobAd read{ad, evaluator_};
  Entry entry{.job = identify(read, place), .restarts = restarts_of(read)};
  entry.assumptions = assumptions_about(read, entry.restarts > 0);
  const auto run_time = run_time_of(read, entry.restarts > 0);
  if (const auto cause = why_left_out(read, run_time.has_value()))
    return history_.remarks[*cause].add(history_.workload.name_of(entry.job));
  if (run_time > kMaxSeconds) throw InputError{place, "the job's run time is over ten years"};

  entry.job.seconds = *run_time;
  entry.job.priorities = pool::JobOrder::priorities_of(ad, evaluator_);
  entry.job.kind = kinds_.add(as_submitted(ad, entry));
  note_stays(read, entry);
  if (ad.defines(Name{"MATCH_EXP_NegotiatorMatchExprParleyGrant"}))
    history_.workload.queues[entry.job.queue].takes_grants = true;
  entries_.push_back(std::move(entry));
}

Job HistoryReader::identify(const JobAd& ad, const Place& place) {
  const auto lacks = [&](std::string_view what) {
    return InputError{
        place, fmt::format("the ad has no {}; expected jobs, as `condor_history -long` prints them", what)};
  };
  const auto required = [&](const Name& name) {
    const auto number = ad.integer(name);
    if (number >= 0 && number < std::int64_t{1} << 40) return *number;
    throw lacks(fmt::format("usable integer {}", name.spelling()));
  };
  required(attr::kJobStatus);
  // A job of a factory can start only once it has been made.
  Job job{
      .submitted = std::max(required(Name{"QDate"}), seconds_in(ad, Name{"JobMaterializeDate"}).value_or(0)),
      .cluster = required(attr::kClusterId),
      .proc = static_cast<std::int32_t>(required(attr::kProcId))};
  std::string submitter;
  if (!ad.read_submitter(submitter)) throw lacks("User of the form name@domain");
  auto& queues = history_.workload.queues;
  const auto [entry, fresh] =
      queue_indexes_.try_emplace({std::move(submitter), std::string{ad.schedd()}}, QueueIndex{queues.size()});
  const std::string_view user = *ad.text(attr::kUser);
  if (fresh) queues.push_back({entry->first.first, entry->first.second, std::string{user}});
  job.queue = entry->second;
  if (user < queues[job.queue].user) queues[job.queue].user = user;
  return job;
}

classad::Ad HistoryReader::as_submitted(const classad::Ad& ad, Entry& entry) {
  scratch_.clear();
  const classad::Ad* job = &ad;
  const auto add = [&](const classad::Ad& layer) { job = &scratch_.make<classad::Ad>(layer.over(job)); };
  const auto usual = usual_requests_.layout().names();
  for (std::size_t i = 0; i < usual.size(); ++i) {
    if (!ad.defines(usual[i]))
      add(classad::AdBuilder{scratch_}.set(usual[i].spelling(), usual_requests_.at(i)).build());
  }
  if (job != &ad) entry.assumptions.push_back(Cause::abridged);
  if (ad.defines(Name{"ExecutableSize"})) add(first_sizes_);
  add(unstarted_);

  // A request such as `RequestDisk = DiskUsage` grows while the job runs. The run that is replayed never
  // asked for more than it got, and after a restart it asked for what the job had grown to.
  const JobAd at_end{ad, evaluator_};
  const JobAd at_first{*job, evaluator_};
  const classad::Ad* const unchanged = job;
  for (const auto& [request, provisioned] : provisions_) {
    const classad::Expr* definition = ad.find(request);
    const auto got =
        definition != nullptr && !definition->constant ? at_end.number(provisioned) : std::nullopt;
    const auto first = got > 0 ? at_first.number(request) : std::nullopt;
    if (!first) continue;
    const double asked =
        std::min(*got, entry.restarts > 0 ? at_end.number(request).value_or(*first) : *first);
    if (asked != *first)
      add(classad::AdBuilder{scratch_}.set(request.spelling(), match::amount_value(asked)).build());
  }
  if (job != unchanged) entry.assumptions.push_back(Cause::request_grew);
  return *job;
}

void HistoryReader::note_stays(const JobAd& ad, Entry& entry) {
  const auto first = seconds_in(ad, kFirstStart);
  const auto last = seconds_in(ad, kLastStart);
  if (!first && !last) return;
  const JobKind& kind = kinds_.all()[entry.job.kind];
  const auto had = [&](const char* name) {
    const auto amount = ad.number(Name{name});
    return amount && accounting::is_usable_weight(*amount) ? amount : std::nullopt;
  };
  auto weight = present_.settings.weighted_slots ? had("MachineAttrSlotWeight0") : 1;
  if (!weight) weight = cycle::JobWeigher{present_.settings, evaluator_}.weigh(kind.ad);
  const std::int64_t start = std::max({entry.job.submitted, first.value_or(0), last.value_or(0)});
  const std::int64_t end =
      std::max(start, seconds_in(ad, kCompletionDate).value_or(start + entry.job.seconds));
  entry.last_stay = {.start = start,
                     .end = end,
                     .weight = *weight,
                     .cores = had("CpusProvisioned").value_or(kind.cores),
                     .gpus = had("GPUsProvisioned").value_or(kind.gpus)};
  entry.first_start = std::max(entry.job.submitted, first.value_or(start));
  entry.earlier_seconds = std::clamp<std::int64_t>(seconds_in(ad, kAllSeconds).value_or(0) - (end - start), 0,
                                                   start - entry.first_start);
}

History HistoryReader::finish(const std::string& source) {
  Workload& workload = history_.workload;
  if (entries_.empty()) {
    throw InputError{{source},
                     history_.remarks.empty()
                         ? "there are no jobs; expected what `condor_history -long` prints"
                         : fmt::format("no job can be replayed; there are jobs {}",
                                       meaning_of(history_.remarks.begin()->first))};
  }
  const auto key = [&](const Entry& each) {
    const JobQueue& queue = workload.queues[each.job.queue];
    return std::tie(each.job.submitted, each.job.cluster, each.job.proc, queue.schedd, queue.submitter);
  };
  // Of a job that is given twice, the longer run counts.
  std::ranges::sort(entries_, {}, [&](const Entry& each) { return std::pair{key(each), -each.job.seconds}; });
  for (const Entry* previous = nullptr; const Entry& entry : entries_) {
    if (const Entry* before = std::exchange(previous, &entry);
        before != nullptr && key(*before) == key(entry)) {
      history_.remarks[Cause::repeated].add(workload.name_of(entry.job));
      continue;
    }
    for (const Cause cause : entry.assumptions) history_.remarks[cause].add(workload.name_of(entry.job));
    const JobIndex index{workload.jobs.size()};
    workload.jobs.push_back(entry.job);
    if (!entry.last_stay) continue;
    Stay stay = *entry.last_stay;
    stay.job = index;
    history_.stays.push_back(stay);
    if (entry.first_start == stay.start) continue;
    stay.start = entry.first_start;
    stay.end = stay.start + entry.earlier_seconds;
    stay.runs = std::max<std::size_t>(1, entry.restarts);
    stay.is_cut_short = true;
    history_.stays.push_back(stay);
  }
  const Job& first = workload.jobs.front();
  if (const Job& last = workload.jobs.back(); last.submitted - first.submitted > kMaxSeconds) {
    throw InputError{{source},
                     fmt::format("jobs {} and {} were submitted over ten years apart",
                                 workload.name_of(first), workload.name_of(last))};
  }
  entries_ = {};
  workload.kinds = kinds_.all();
  return std::move(history_);
}

}  // namespace parley::simulation
