#include "negotiator/cycle/fair_share/pie_spin.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

#include <boost/unordered/unordered_flat_set.hpp>

#include "negotiator/cycle/fair_share/submitter_turn.hpp"

namespace parley::cycle {
namespace {

constexpr double kUnbounded = std::numeric_limits<double>::max();

/// One offer of the pie to everyone on the roster. Limits decide whole slots, so the order of the arithmetic
/// is HTCondor's, to the last bit.
class Spin {
 public:
  Spin(CycleState& cycle, Roster& roster, const DivisionTerms& terms, bool first, bool to_floors)
      : cycle_{cycle},
        roster_{roster},
        terms_{terms},
        first_{first},
        to_floors_{to_floors},
        lenient_{first && cycle.settings.consider_preemption},
        group_use_{cycle.standings.group_use(terms.group)} {}

  /// Returns whether another spin could bring more.
  bool run() {
    if (group_is_full()) return false;
    const bool preempting = cycle_.settings.consider_preemption;
    if (!preempting)
      std::erase_if(roster_, [](const IdleQueue* each) { return each->queue->idle_jobs <= 0; });
    weigh_priorities();
    for (IdleQueue* backlog : roster_) {
      pie_ += limits_of(*backlog).limit;
      backlog->share = share_of(submitter_of(*backlog));
      backlog->done = false;
    }
    if (!preempting && pie_ <= 0) return false;
    if (first_) sort_roster();

    const double whole_pie = pie_;
    for (IdleQueue*& backlog : roster_) {
      if (group_is_full()) break;
      backlog->done = !offer(*backlog);
      if (backlog->done) backlog = nullptr;
    }
    const bool someone_left = std::erase(roster_, nullptr) > 0;
    return (pie_ < whole_pie || someone_left) && !roster_.empty() && cycle_.offers.any_left();
  }

 private:
  [[nodiscard]] const Submitter& submitter_of(const IdleQueue& backlog) const {
    return cycle_.standings[backlog.submitter];
  }

  [[nodiscard]] bool group_is_full() const {
    return !lenient_ && terms_.counts_group_use && cycle_.standings.group_use(terms_.group) >= terms_.limit;
  }

  void weigh_priorities() {
    for (const IdleQueue* backlog : roster_)
      worst_priority_ = std::max(worst_priority_, submitter_of(*backlog).priority);
    boost::unordered_flat_set<SubmitterId> counted;
    for (const IdleQueue* backlog : roster_) {
      if (counted.insert(backlog->submitter).second)
        total_weight_ += worst_priority_ / submitter_of(*backlog).priority;
    }
  }

  [[nodiscard]] double share_of(const Submitter& submitter) const {
    return worst_priority_ / (submitter.priority * total_weight_) *
           std::min(cycle_.census.pool_weight, terms_.limit);
  }

  [[nodiscard]] TurnLimits limits_of(const IdleQueue& backlog) const {
    const Submitter& submitter = submitter_of(backlog);
    const double fair = std::max(0.0, share_of(submitter) - submitter.use);
    TurnLimits limits{.limit = cycle_.settings.ignore_user_priorities ? kUnbounded : fair,
                      .lenient = lenient_,
                      .negotiating_group = terms_.group};
    const double group_room = std::max(0.0F, static_cast<float>(terms_.limit - group_use_));
    limits.idle_limit = terms_.counts_group_use ? std::min(limits.limit, group_room) : limits.limit;
    if (!cycle_.settings.consider_preemption) limits.limit = limits.idle_limit;
    limits.headroom = submitter.headroom();
    return limits;
  }

  void sort_roster() {
    std::vector<std::tuple<double, double, std::size_t, IdleQueue*>> keys;
    for (IdleQueue* backlog : roster_) {
      const Submitter& submitter = submitter_of(*backlog);
      const double due = submitter.use + limits_of(*backlog).limit;
      keys.emplace_back(submitter.priority, due > 0 ? submitter.use / due : kUnbounded,
                        backlog - cycle_.backlogs.data(), backlog);
    }
    std::ranges::sort(keys);
    std::ranges::transform(keys, roster_.begin(), [](const auto& key) { return std::get<IdleQueue*>(key); });
  }

  // Returns whether the backlog stays on the roster.
  bool offer(IdleQueue& backlog) {
    if (backlog.queue->idle_jobs <= 0) return false;
    TurnLimits limits = limits_of(backlog);
    limits.limit = std::min(limits.limit, pie_);
    if (to_floors_) limits.limit = std::min(limits.limit, static_cast<double>(submitter_of(backlog).floor));
    const double least_weight = cycle_.census.least_weight;
    if (!first_ && (limits.limit < least_weight || pie_ < least_weight)) return true;
    if (!cycle_.has_headroom(submitter_of(backlog))) return false;
    return take_turn(cycle_, backlog, limits, pie_).wants_more;
  }

  CycleState& cycle_;
  Roster& roster_;
  const DivisionTerms& terms_;
  bool first_;
  bool to_floors_;
  bool lenient_;
  double group_use_;  ///< At the start of the spin.
  double worst_priority_ = 0;
  double total_weight_ = 0;
  double pie_ = 0;
};

}  // namespace

void divide(CycleState& cycle, Roster& roster, const DivisionTerms& terms) {
  Roster below_floor;
  std::ranges::copy_if(roster, std::back_inserter(below_floor), [&](const IdleQueue* backlog) {
    const Submitter& submitter = cycle.standings[backlog->submitter];
    return submitter.floor > 0 && submitter.use < static_cast<double>(submitter.floor);
  });
  if (!below_floor.empty()) Spin{cycle, below_floor, terms, true, true}.run();

  for (bool first = true; Spin{cycle, roster, terms, first, false}.run();) first = false;
}

}  // namespace parley::cycle
