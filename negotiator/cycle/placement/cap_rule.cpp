#include "negotiator/cycle/placement/cap_rule.hpp"

#include <algorithm>
#include <deque>
#include <map>

#include "negotiator/cycle/placement/job_screens.hpp"

namespace parley::cycle {
namespace {

class CapRule final : public SlotRule {
 public:
  CapRule(const Books& books, const MatchableSlots& slots, const UsageTracker& usage,
          match::Dependencies& dependencies)
      : books_{books}, caps_{books.caps()}, slots_{slots}, usage_{usage}, of_requests_{dependencies} {}

  // A job whose request passes a cap is judged here only when it looks for a swap. The search for its reason
  // must see the slots, to tell whether the cap or a full pool holds it.
  [[nodiscard]] bool applies_to(const CurrentJob& job) override {
    group_ = usage_[job.submitter()].group;
    if (caps_.binding(group_).empty()) return false;
    if (std::exchange(easings_, caps_.easings()) != caps_.easings()) {
      of_caps_.clear();
      of_requests_.start_anew();
    }
    passed_by_request_ = caps_.first_passed(group_, job.request);
    return !passed_by_request_ || job.must_swap;
  }

  void add_screens(const CurrentJob& job, match::Screens& screens) override {
    for (const CapId cap : caps_.binding(group_)) {
      const auto found = of_caps_.find(cap);
      if (found == of_caps_.end()) continue;
      screens.push_back(&found->second->too_large);
      if (cap == passed_by_request_) screens.push_back(&found->second->of_others);
      if (found->second->any_rounds_up) screens.push_back(screen_of_request(job, cap));
    }
  }

  [[nodiscard]] bool allows(const CurrentJob& job, const Placement& placement,
                            Penalty& /*penalty*/) override {
    boost::container::small_vector<SlotPosition, 8> victims;
    for (const Victim& victim : placement.victims) victims.push_back(victim.slot);
    Amounts taken = books_.capped_amounts(job, placement);
    const auto cap = caps_.first_passed(group_, taken, {victims.data(), victims.size()});
    if (!cap) return true;
    screen(job, placement, *cap);
    refusing_ = *cap;
    refused_ = std::move(taken);
    return false;
  }

  [[nodiscard]] Rejection last_rejection() const override { return caps_.refusal_by(refusing_, refused_); }
  void placed(const CurrentJob& /*job*/, const Placement& /*placement*/) override {}

 private:
  using CapId = ResourceCaps::CapId;

  struct ScreensOfCap {
    match::Screen too_large;  ///< Slots that count whole, whatever the job.
    match::Screen of_others;  ///< Those on which nothing counts against the cap, so that no swap is possible.
    bool any_rounds_up = false;
  };

  void screen(const CurrentJob& job, const Placement& placement, CapId cap) {
    ScreensOfCap*& screens = of_caps_[cap];
    if (screens == nullptr) screens = &all_.emplace_back();
    const SlotId id = placement.candidate.slot;
    if (slots_[id].resources == nullptr) {
      screens->too_large.bar(id);
    } else if (job.must_swap) {
      if (!may_swap_on(id, cap)) screens->of_others.bar(id);
    } else if (placement.victims.empty() && !may_swap_on(id, cap)) {
      screens->any_rounds_up = true;
      if (match::Screen* screen = screen_of_request(job, cap)) screen->bar(id);
    }
  }

  [[nodiscard]] bool may_swap_on(SlotId id, CapId cap) const {
    const auto counts = [&](const match::Child& child) { return caps_.counts_claim_on(cap, child.source); };
    return std::ranges::any_of(slots_[id].children, counts) ||
           (!slots_.unranked().empty() && caps_.counts_claim_on(cap, slots_[id].source));
  }

  /// Null if what the job takes of a slot can change.
  match::Screen* screen_of_request(const CurrentJob& job, CapId cap) {
    const match::Resource& named = slots_.table().resources().list()[caps_.resource_of(cap)];
    const match::Mentions taken{
        {{named.request, match::Where::own}, {named.consumption, match::Where::other}}, {}};
    const bool is_rounded = !job.queue.queue->rounded_costs.empty();
    return of_requests_.of(job.ad(), taken, {cap, is_rounded ? job.queue.position : UINT64_MAX});
  }

  const Books& books_;
  const ResourceCaps& caps_;
  const MatchableSlots& slots_;
  const UsageTracker& usage_;
  std::size_t easings_ = 0;
  std::map<CapId, ScreensOfCap*> of_caps_;
  std::deque<ScreensOfCap> all_;  ///< A matcher knows a screen by its address.
  JobScreens of_requests_;

  // Of the job at hand.
  GroupId group_ = accounting::kRoot;
  std::optional<CapId> passed_by_request_;
  CapId refusing_ = 0;
  Amounts refused_;
};

}  // namespace

std::unique_ptr<SlotRule> make_cap_rule(const Books& books, const MatchableSlots& slots,
                                        const UsageTracker& usage, match::Dependencies& dependencies) {
  return std::make_unique<CapRule>(books, slots, usage, dependencies);
}

}  // namespace parley::cycle
