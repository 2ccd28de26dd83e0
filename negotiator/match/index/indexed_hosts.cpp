#include "negotiator/match/host_index.hpp"
#include "negotiator/match/index/classifier.hpp"
#include "negotiator/match/index/side_index.hpp"

namespace parley::match {
namespace {

class ClassTerms final : public HostTerms {
 public:
  /// Without a class, nothing is known.
  ClassTerms(const Rows& rows, std::optional<RequestClass> request_class)
      : rows_{rows}, class_{std::move(request_class)} {}

  [[nodiscard]] Mask narrow(std::uint32_t block, Mask hosts) const override {
    const SegmentPlan& plan = plan_of(rows_.blocks()[block].segment);
    if (plan.excluded) return 0;
    return plan.room != nullptr ? plan.requirements->narrow(block, hosts) : hosts;
  }

  [[nodiscard]] Mask decide(std::uint32_t block, Mask hosts, const Ad& job) const override {
    const SegmentPlan& plan = plan_of(rows_.blocks()[block].segment);
    return plan.room != nullptr ? plan.requirements->decide(block, hosts, plan.family->job_as_carved(job))
                                : hosts;
  }

  [[nodiscard]] bool raise_to_needs(std::span<const Resource> resources, Amounts& room) const override {
    for (std::size_t i = 0; i < rows_.segments().size(); ++i) {
      const SegmentPlan& plan = plan_of(i);
      if (plan.excluded) continue;
      if (plan.room == nullptr) return false;
      const Resources* own = rows_.segments()[i].shape->resources;
      if (own == nullptr) continue;
      if (!plan.room->suffices) return false;
      for (std::size_t k = 0; k < own->list.size(); ++k) {
        const auto found = std::ranges::find(resources, own->list[k].name, &Resource::name);
        if (found == resources.end()) return false;
        double& amount = room[found - resources.begin()];
        amount = std::max(amount, plan.room->needs[k]);
      }
    }
    return true;
  }

 private:
  [[nodiscard]] const SegmentPlan& plan_of(std::size_t segment) const {
    static constexpr SegmentPlan kUnknown{.handling = Handling::unindexed};
    return class_ ? class_->segments[segment] : kUnknown;
  }

  const Rows& rows_;
  std::optional<RequestClass> class_;
};

std::vector<Slot> views_of(std::span<const SlotId> hosts, const MatcherInputs& inputs) {
  std::vector<Slot> views;
  views.reserve(hosts.size());
  for (const SlotId id : hosts) {
    const Slot& host = inputs.slots[id];
    views.push_back({.ad = host.ad,
                     .occupant = host.occupant,
                     .resources = host.resources,
                     .carved = host.carved,
                     .left = host.left});
  }
  return views;
}

/// It is not told of matches, since it uses only the conditions that no match changes.
class IndexedHosts final : public HostIndex {
 public:
  IndexedHosts(std::span<const SlotId> hosts, const MatcherInputs& inputs)
      : index_{views_of(hosts, inputs), *inputs.rules.requirements, inputs, Enlarge::all},
        match_evaluator_{index_.inputs.rules, inputs.evaluator} {}

  [[nodiscard]] std::uint32_t blocks() const override {
    return static_cast<std::uint32_t>(index_.rows.blocks().size());
  }
  [[nodiscard]] std::optional<Row> row_of(std::size_t host) const override {
    return index_.rows.row_of(SlotId{host});
  }

  std::unique_ptr<HostTerms> terms_of(const SlotQuery& request) override {
    if (index_.inputs.autoclusters[request.autocluster].has_computed_names)
      return std::make_unique<ClassTerms>(index_.rows, std::nullopt);
    if (!classifier_)
      classifier_.emplace(index_.inputs, index_.shapes, index_.formulas, index_.binder(), match_evaluator_);
    std::optional<RequestClass> found = classifier_->classify(request, identity_);
    if (found->over_budget) found.reset();
    return std::make_unique<ClassTerms>(index_.rows, std::move(found));
  }

  [[nodiscard]] bool is_full() const override { return index_.is_full(); }
  void forget_jobs() override {
    classifier_.reset();
    index_.forget_jobs();
  }

 private:
  SideIndex index_;
  MatchEvaluator match_evaluator_;
  std::optional<Classifier> classifier_;
  Key identity_;
};

}  // namespace

std::unique_ptr<HostIndex> make_host_index(std::span<const SlotId> hosts, const MatcherInputs& inputs) {
  return std::make_unique<IndexedHosts>(hosts, inputs);
}

}  // namespace parley::match
