#include "tests/negotiator/cycle/test_pool.hpp"

#include <fmt/core.h>

#include "accounting/ledger/priority_overrides.hpp"
#include "negotiator/cycle/report/report.hpp"
#include "negotiator/pool/files/dump.hpp"
#include "negotiator/pool/files/submitter_ads.hpp"

namespace parley::test {

std::string ad(std::string_view attributes) {
  // A later attribute replaces an earlier one of its name.
  std::map<std::string_view, std::string_view, ascii::ILess> lines;
  for (std::size_t start = 0; start < attributes.size();) {
    const std::size_t end = std::min(attributes.find("; ", start), attributes.size());
    const std::string_view line = attributes.substr(start, end - start);
    if (!line.empty()) lines.insert_or_assign(line.substr(0, line.find(' ')), line);
    start = end + 2;
  }
  std::string text;
  for (const auto& [name, line] : lines) text.append(line).append("\n");
  return text + "\n";
}

std::string slot(std::string_view name, std::string_view more) {
  return ad(
      fmt::format(R"(Name = "{}"; State = "Unclaimed"; SlotID = 1; Cpus = 1; Memory = 2048; Disk = 100000; )"
                  "SlotWeight = Cpus; Requirements = START; Start = true; Rank = 0; CurrentRank = 0; {}",
                  name, more));
}

std::string partitionable_slot(std::string_view name, int cores, std::string_view more) {
  return slot(
      name,
      fmt::format(
          R"(PartitionableSlot = true; MachineResources = "Cpus Memory Disk Swap"; Cpus = {}; Memory = {}; {})",
          cores, cores * 2048, more));
}

std::string claimed_slot(std::string_view name, std::string_view user, std::string_view more) {
  return slot(
      name, fmt::format(
                R"(State = "Claimed"; RemoteUser = "{0}@example.org"; RemoteOwner = "{0}@example.org"; {1})",
                user, more));
}

std::string jobs(int cluster, int count, std::string_view user, std::string_view more) {
  std::string text;
  for (int proc = 0; proc < count; ++proc) {
    text += ad(fmt::format(
        R"(ClusterId = {0}; ProcId = {1}; JobStatus = 1; User = "{2}@example.org"; Owner = "{2}"; )"
        R"(GlobalJobId = "submit#{0}.{1}#1"; RequestCpus = 1; RequestMemory = 1024; RequestDisk = 10; )"
        "Requirements = TARGET.Cpus >= RequestCpus; {3}",
        cluster, proc, user, more));
  }
  return text;
}

std::string at_schedd(std::string_view schedd) {
  return fmt::format(R"(GlobalJobId = "{}#1.0#1")", schedd);
}

std::string submitter(std::string_view user, std::string_view schedd, std::string_view more) {
  return ad(
      fmt::format(R"(Name = "{}@example.org"; ScheddName = "{}"; IdleJobs = 1; {})", user, schedd, more));
}

TestPool::TestPool(const PoolText& text)
    : settings{config::Configuration::parse(text.config)},
      slot_file{read_ad_text(text.slots, "slots.ads", expressions)},
      job_file{read_ad_text(text.jobs, "jobs.ads", expressions)},
      submitter_file{read_ad_text(text.submitters, "submitters.ads", expressions)},
      snapshot{
          pool::snapshot_of_dumps(slot_file, job_file, settings, kNow, expressions, arena, text.grants)} {
  if (!text.submitters.empty()) pool::use_submitter_ads(pool::read_submitter_ads(submitter_file), snapshot);
  snapshot.carve_plain_slots = !text.plain_pslots && !text.grants.any();
  accounting::apply(ledger,
                    accounting::read_overrides(read_ad_text(text.priorities, "priorities.ads", expressions)));
}

cycle::Outcome TestPool::dry_run(match::MatcherFactory matcher) const {
  return cycle::dry_run(snapshot, settings, ledger, matcher);
}

std::vector<std::string> TestPool::pairs(const cycle::Outcome& outcome) const {
  const cycle::Report report = make_report(snapshot, settings, outcome);
  std::vector<std::string> found;
  found.reserve(report.matches.size());
  for (const auto& match : report.matches)
    found.push_back(fmt::format("{}.{} {}", match.cluster, match.proc, match.slot));
  return found;
}

std::map<std::int64_t, int> TestPool::matches_by_cluster() const {
  std::map<std::int64_t, int> counts;
  for (const cycle::Match& match : dry_run().matches)
    ++counts[snapshot.queues[match.queue].requests[match.request].cluster];
  return counts;
}

std::map<std::string, std::uint64_t> TestPool::idle_by_sentence() const {
  std::map<std::string, std::uint64_t> counts;
  for (const cycle::Rejection& each : dry_run().rejections) counts[sentence_of(each)] += each.jobs;
  return counts;
}

}  // namespace parley::test
