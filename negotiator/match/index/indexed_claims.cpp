#include <algorithm>

#include "negotiator/match/claim_condition.hpp"
#include "negotiator/match/index/side_index.hpp"

namespace parley::match {
namespace {

std::vector<Slot> as_slots(std::span<const Ad> claims) {
  std::vector<Slot> slots(claims.size());
  for (std::size_t i = 0; i < claims.size(); ++i) slots[i].ad = claims[i];
  return slots;
}

/// The claims stand as slots whose Requirements are the rule.
class IndexedClaims final : public ClaimCondition {
 public:
  IndexedClaims(const Expr& rule, std::span<const Ad> claims, const MatcherInputs& inputs)
      : rule_{rule}, index_{as_slots(claims), rule, inputs, Enlarge::parents} {}

  std::shared_ptr<const Verdicts> of(const Ad& job, SubmitterId submitter, std::size_t matches) override {
    if (index_.rows.size() == 0) return none_;
    if (bytes_ > kMaxBytes || index_.is_full()) forget_jobs();
    Dependencies& dependencies = index_.inputs.dependencies;
    Reach reach = dependencies.reach(dependencies.mentions(rule_), Side::slot, &job);
    const bool is_opaque = reach.traits.computed_names || hides_keyword(job);
    reach.traits.whole_ad |= is_opaque;
    key_.assign({reach.traits.usage || is_opaque ? matches : 0});
    append_definitions(key_, reach, job, index_.binder().context().dictionary);
    if (const auto known = by_job_.find(key_); known != by_job_.end()) return known->second;

    // The bindings that read usage forget their results after any change.
    if (reach.traits.usage && std::exchange(matches_, matches) != matches)
      index_.rows.slot_changed(index_.rows.slot_id(Row{0}));
    std::vector<std::uint64_t> bits((index_.inputs.slots.size() + 63) / 64);
    for (const Segment& segment : index_.rows.segments()) {
      if (is_opaque || segment.shape->handling != Handling::indexed) {
        judge_each(segment, job, bits);
      } else {
        judge_together(segment, {job, SlotSubset::all, submitter}, bits);
      }
    }
    bytes_ += (key_.size() + 8) * sizeof(std::uint64_t);
    return by_job_[key_] = shared(std::move(bits));
  }

 private:
  static constexpr std::size_t kMaxBytes = std::size_t{32} << 20;

  void judge_together(const Segment& segment, const Binder::JobView& view, std::vector<std::uint64_t>& bits) {
    Conjunction conjunction;
    for (const Formula* clause : *segment.shape->requirements)
      index_.binder().add(conjunction, *clause, view);
    if (index_.binder().take_ran_away()) return;
    for (const Conjunction::Range& range : conjunction.ranges) range.column->catch_up();
    for (ClauseBinding* clause : conjunction.clauses) {
      if (clause->changes()) clause->catch_up();
    }
    for (std::uint32_t block = segment.blocks.begin; block < segment.blocks.end; ++block) {
      const Mask narrowed = conjunction.narrow(block, index_.rows.blocks()[block].alive);
      set(block, conjunction.decide(block, narrowed, view.job), bits);
    }
  }

  void judge_each(const Segment& segment, const Ad& job, std::vector<std::uint64_t>& bits) const {
    classad::Evaluator& evaluator = index_.inputs.evaluator;
    StepBudget budget;
    for (std::uint32_t block = segment.blocks.begin; block < segment.blocks.end; ++block) {
      const Mask passed = rows_where(block, index_.rows.blocks()[block].alive, [&](Row row) {
        const auto holds = [&] { return evaluator.evaluate(rule_, index_.rows.ad(row), &job).holds(); };
        return budget.spend(evaluator, holds, false);
      });
      set(block, passed, bits);
    }
  }

  void set(std::uint32_t block, Mask rows, std::vector<std::uint64_t>& bits) const {
    for_each_row(block, rows, [&](Row row) {
      const std::uint32_t claim = index_.rows.slot_id(row).value();
      bits[claim / 64] |= std::uint64_t{1} << (claim % 64);
    });
  }

  std::shared_ptr<const Verdicts> shared(std::vector<std::uint64_t> bits) {
    if (std::ranges::all_of(bits, [](std::uint64_t word) { return word == 0; })) return none_;
    std::shared_ptr<const Verdicts>& known = by_bits_[bits];
    if (known) return known;
    bytes_ += 2 * bits.size() * sizeof(std::uint64_t);
    return known = std::make_shared<const Verdicts>(Verdicts{++made_, std::move(bits)});
  }

  void forget_jobs() {
    index_.forget_jobs();
    by_job_.clear();
    by_bits_.clear();
    bytes_ = 0;
  }

  const Expr& rule_;
  SideIndex index_;
  std::shared_ptr<const Verdicts> none_ = std::make_shared<const Verdicts>();
  KeyMap<std::shared_ptr<const Verdicts>> by_job_;
  KeyMap<std::shared_ptr<const Verdicts>> by_bits_;
  std::size_t bytes_ = 0;
  std::size_t matches_ = 0;
  std::uint64_t made_ = 0;
  Key key_;
};

}  // namespace

std::unique_ptr<ClaimCondition> make_claim_condition(const Expr& rule, std::span<const Ad> claims,
                                                     const MatcherInputs& inputs) {
  return std::make_unique<IndexedClaims>(rule, claims, inputs);
}

}  // namespace parley::match
