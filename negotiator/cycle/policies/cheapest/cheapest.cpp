#include "negotiator/cycle/policies/cheapest/cheapest.hpp"

#include <algorithm>
#include <map>

#include "negotiator/cycle/policies/cheapest/eviction_search.hpp"

namespace parley::cycle {
namespace {

// Past one of these, what they count is dropped, and made anew as needed.
constexpr std::size_t kMaxQueues = 4096;
constexpr std::size_t kMaxQueueEntries = 1'000'000;
constexpr std::size_t kMaxColumnRows = 8'000'000;

/// Keeps what the searches of one cycle share.
class Cheapest final : public PreemptionStage {
 public:
  Cheapest(const MatchableSlots& slots, const match::MatcherInputs& inputs)
      : slots_{slots}, inputs_{inputs}, planner_{inputs.rules, slots, inputs.evaluator} {}

  [[nodiscard]] std::optional<Placement> choose(const CurrentJob& job, bool by_rank_only,
                                                PlacementCheck& check) override {
    HostQueue* queue = queue_for(job, by_rank_only, check);
    if (queue == nullptr) return std::nullopt;
    const std::size_t entries_before = queue->size();
    const std::size_t changes_before = queue->column.now();
    queue->column.catch_up(check);
    column_changes_ += queue->column.now() - changes_before;
    queue->catch_up();
    screened_.use(check.screens(), hosts_->blocks(), [&](SlotId slot) { return hosts_->row_of(slot); });
    const EvictionSearch::Context context{
        *hosts_, planner_, screened_, inputs_.evaluator,
        [&] { return !by_rank_only && !check.affords_priority(hosts_->weights_of(job.request).first); }};
    EvictionSearch search{context, *queue, job, check};
    std::optional<Placement> best = search.run();
    if (queue != lone_queue_.get()) queue_entries_ += queue->size() - entries_before;

    // The submitter can afford no slot by priority, and it would take long to see that slot by slot.
    return search.was_beyond_limits() ? choose(job, true, check) : best;
  }

  [[nodiscard]] double greatest_cost(const CurrentJob& job) override {
    return hosts_ ? hosts_->weights_of(job.request).second : 0;
  }

 private:
  /// Null if the job may preempt no claim.
  HostQueue* queue_for(const CurrentJob& job, bool by_rank_only, const PlacementCheck& check) {
    if (hosts_) hosts_->catch_up();
    make_room();
    const bool protects = check.protects() && !by_rank_only;
    const match::Autocluster& autocluster = inputs_.autoclusters[job.batch.autocluster];
    match::Key key{job.batch.autocluster, job.submitter(), by_rank_only ? 1U : 0U, protects ? 1U : 0U};
    for (const classad::Name& name : autocluster.added_names) dictionary_.append(key, job.ad().find(name));
    if (autocluster.has_computed_names || autocluster.reads_usage) key.push_back(slots_.matched().size());
    if (autocluster.has_computed_names) key.insert(key.end(), {job.queue.position, job.batch.request});
    for (const match::Screen* screen : check.screens()) key.push_back(match::address(screen));
    if (const auto known = queues_.find(key); known != queues_.end()) return known->second.get();

    std::unique_ptr<HostQueue> queue = new_queue(job, by_rank_only, protects);
    // Where every job differs, keeping their queues would cost more than the searches.
    if (job.batch.jobs == 1) return (lone_queue_ = std::move(queue)).get();
    if (queue) queue_entries_ += queue->size();
    return (queues_[std::move(key)] = std::move(queue)).get();
  }

  std::unique_ptr<HostQueue> new_queue(const CurrentJob& job, bool by_rank_only, bool protects) {
    if (!eligibility_) eligibility_.emplace(slots_, inputs_);
    Eligibility::OfJob eligibility = eligibility_->of(job, by_rank_only);
    if (!eligibility.any()) return nullptr;
    if (!hosts_) hosts_.emplace(slots_, inputs_);
    if (protects && !lots_) lots_.emplace(*hosts_, slots_.table());

    auto terms = hosts_->index().terms_of({&job.ad(), job.batch.autocluster, job.submitter()});
    match::Bracket request{job.request, job.request};
    const bool room_suffices = terms->raise_to_needs(slots_.table().resources().list(), request.high);
    match::Bracket requests{match::Bracket::around(request.low, hosts_->plenty()).low,
                            match::Bracket::around(request.high, hosts_->plenty()).high};
    match::Key key = eligibility.key();
    key.insert(key.end(), {room_suffices ? 1U : 0U, protects ? 1U : 0U});
    requests.append_to(key);
    std::unique_ptr<LostWorkColumn>& column = columns_[std::move(key)];
    if (!column) {
      const auto floors = floors_for(requests.low);
      column = std::make_unique<LostWorkColumn>(*hosts_, std::move(eligibility), protects ? &*lots_ : nullptr,
                                                std::move(requests), room_suffices, floors);
    }
    return std::make_unique<HostQueue>(*column, std::move(terms), std::move(request));
  }

  std::span<const double> floors_for(const Amounts& request) {
    const auto [known, is_new] = floors_.try_emplace(request);
    if (is_new) known->second = floors_of_blocks(*hosts_, request);
    return known->second;
  }

  void make_room() {
    lone_queue_.reset();
    const bool too_many_columns =
        hosts_ && (columns_.size() * hosts_->rows().size()) + column_changes_ > kMaxColumnRows;
    const bool index_is_full = hosts_ && hosts_->index().is_full();
    if (too_many_columns || index_is_full || queues_.size() >= kMaxQueues ||
        queue_entries_ > kMaxQueueEntries) {
      queues_.clear();
      queue_entries_ = 0;
    }
    if (index_is_full) hosts_->index().forget_jobs();
    if (!too_many_columns) return;
    columns_.clear();
    floors_.clear();
    column_changes_ = 0;
  }

  const MatchableSlots& slots_;
  match::MatcherInputs inputs_;
  EvictionPlanner planner_;
  // Each is made when a job first needs it.
  std::optional<Eligibility> eligibility_;
  std::optional<Hosts> hosts_;
  std::optional<ClaimLots> lots_;

  match::Dictionary dictionary_;
  match::ScreenedRows screened_;
  std::map<Amounts, std::vector<double>> floors_;
  match::KeyMap<std::unique_ptr<LostWorkColumn>> columns_;
  match::KeyMap<std::unique_ptr<HostQueue>> queues_;
  std::unique_ptr<HostQueue> lone_queue_;
  std::size_t queue_entries_ = 0;
  std::size_t column_changes_ = 0;
};

}  // namespace

std::unique_ptr<PreemptionStage> make_cheapest(const MatchableSlots& slots,
                                               const match::MatcherInputs& inputs) {
  return std::make_unique<Cheapest>(slots, inputs);
}

}  // namespace parley::cycle
