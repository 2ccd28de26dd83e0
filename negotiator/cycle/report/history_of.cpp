#include "negotiator/cycle/report/history_of.hpp"

#include <tuple>
#include <utility>

#include <boost/unordered/unordered_flat_map.hpp>

namespace parley::cycle {
namespace {

using accounting::CycleHistory;

class HistoryBuilder {
 public:
  HistoryBuilder(const Report& report, const accounting::GroupTree& groups) : groups_{groups} {
    for (const SubmitterFigures& each : report.submitter_figures) priorities_[each.name] = each.priority;
    history.matches.reserve(report.matches.size());
  }

  void add(const Report::Match& match) {
    const std::uint32_t queue = queue_of(match.schedd, match.submitter);
    const auto [batch, is_new] =
        batches_.try_emplace({queue, match.cluster, match.is_counted ? match.proc : -1, match.partition},
                             next_in(history.batches));
    if (is_new) {
      history.batches.push_back(
          {queue, match.cluster, named(match.is_counted, match.proc), std::string{match.partition}});
    }
    const std::int64_t before =
        match.is_counted ? matches_of_request_[{queue, match.cluster, match.proc}]++ : 0;
    for (const std::string_view victim : match.victims)
      history.victims.push_back({history.matches.size(), std::string{match.preempts}, std::string{victim}});
    history.matches.push_back({batch->second, slot_of(match.slot), match.proc + before});
  }

  void add(const Report::Idle& idle) {
    const std::int64_t first = idle.first_job();
    history.waits.push_back({queue_of(idle.schedd, idle.submitter), idle.cluster, first,
                             first + idle.jobs - 1, named(idle.is_counted, idle.first_proc), idle.rejection});
  }

  void add(const Rejection& rejection) {
    // In a full pool the scarcest resource and the awaited slot change from cycle to cycle, but the wait is
    // the same.
    const bool has_passing_subject =
        rejection.reason == Reason::pool_busy || rejection.reason == Reason::one_match_a_cycle;
    history.reasons.push_back({std::string{code_of(rejection.reason)},
                               has_passing_subject ? "" : rejection.subject, sentence_of(rejection)});
  }

  CycleHistory history;

 private:
  static std::uint32_t next_in(const auto& list) { return static_cast<std::uint32_t>(list.size()); }

  static accounting::NamedProc named(bool is_counted, std::int64_t proc) {
    return is_counted ? accounting::NamedProc{proc} : std::nullopt;
  }

  std::uint32_t queue_of(std::string_view schedd, std::string_view submitter) {
    const auto [found, is_new] = queues_.try_emplace({schedd, submitter}, next_in(history.queues));
    if (is_new) {
      history.queues.push_back({std::string{schedd}, std::string{submitter},
                                groups_[groups_.group_of(submitter)].name, priorities_[submitter]});
    }
    return found->second;
  }

  std::uint32_t slot_of(std::string_view name) {
    const auto [found, is_new] = slots_.try_emplace(name, next_in(history.slots));
    if (is_new) history.slots.emplace_back(name);
    return found->second;
  }

  const accounting::GroupTree& groups_;
  boost::unordered_flat_map<std::string_view, double> priorities_;
  boost::unordered_flat_map<std::pair<std::string_view, std::string_view>, std::uint32_t> queues_;
  boost::unordered_flat_map<std::string_view, std::uint32_t> slots_;
  /// By queue, cluster, the ProcId that a counted request is named after, and partition.
  boost::unordered_flat_map<std::tuple<std::uint32_t, std::int64_t, std::int32_t, std::string_view>,
                            std::uint32_t>
      batches_;
  /// Of the counted requests, by the first three of those.
  boost::unordered_flat_map<std::tuple<std::uint32_t, std::int64_t, std::int32_t>, std::int64_t>
      matches_of_request_;
};

}  // namespace

CycleHistory history_of(const Report& report, const accounting::GroupTree& groups, bool lists_every_job) {
  HistoryBuilder builder{report, groups};
  builder.history.lists_every_job = lists_every_job;
  for (const Report::Match& match : report.matches) builder.add(match);
  for (const Report::Idle& idle : report.idle) builder.add(idle);
  for (const Rejection& rejection : report.rejections) builder.add(rejection);
  return std::move(builder.history);
}

}  // namespace parley::cycle
