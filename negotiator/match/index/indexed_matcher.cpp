#include <algorithm>
#include <array>
#include <deque>

#include "negotiator/match/index/blame.hpp"
#include "negotiator/match/index/classifier.hpp"
#include "negotiator/match/index/search.hpp"
#include "negotiator/match/matcher.hpp"

namespace parley::match {
namespace {

// Past this, all that was learnt about classes is dropped and learnt again as needed.
constexpr std::size_t kMaxCachedBytes = std::size_t{256} << 20;
constexpr std::size_t kOpenSearches = 64;

struct KnownClass {
  RequestClass plan;
  std::array<std::unique_ptr<Search>, 4> searches{};
  bool blamed = false;
};

/// All that depends on the jobs.
struct ClassCache {
  struct Latest {
    Key variables;
    KnownClass* known = nullptr;
  };

  ClassCache(const MatcherInputs& inputs, const Shapes& shapes, const Rows& rows, Formulas& formulas,
             MatchEvaluator& match_evaluator, const Mentions& computed_names)
      : binder{rows, inputs, computed_names}, classifier{inputs, shapes, formulas, binder, match_evaluator} {}

  Binder binder;
  Classifier classifier;
  KeyMap<std::unique_ptr<KnownClass>> classes;
  std::vector<Latest> by_autocluster;
  std::deque<Search*> open_searches;
};

class IndexedMatcher final : public Matcher {
 public:
  explicit IndexedMatcher(const MatcherInputs& inputs)
      : inputs_{inputs},
        match_evaluator_{inputs.rules, inputs.evaluator},
        formulas_{inputs.dependencies},
        shapes_{inputs_, formulas_},
        rows_{inputs_, shapes_} {}

  SearchResult find(const SlotQuery& request, CandidateFilter& filter) override {
    if (learn_computed_names() || !cache_ || cache_->binder.workspace().cached_bytes > kMaxCachedBytes) {
      cache_.emplace(inputs_, shapes_, rows_, formulas_, match_evaluator_, computed_names_);
    }
    KnownClass& known = class_of(request);
    SearchResult outcome = known.plan.ruinous ? SearchResult{} : choose(known, request, filter);
    outcome.gave_up =
        !outcome.best && (known.plan.ruinous || known.plan.assessing.spent() ||
                          (cache_->binder.workspace().any_budget_spent && known.plan.any_gave_up()));
    if (outcome.gave_up && !std::exchange(known.blamed, true)) ++ruinous_classes_[request.submitter];
    return outcome;
  }

  void slot_changed(SlotId slot) override { rows_.slot_changed(slot); }
  [[nodiscard]] std::size_t classes() const override { return most_classes_; }

  std::string most_divisive_attribute() override {
    return cache_ ? blame_.attribute(cache_->classifier) : "";
  }

 private:
  SearchResult choose(KnownClass& known, const SlotQuery& request, CandidateFilter& filter) {
    known.plan.catch_up();
    Kinds kinds{.idle = !request.by_rank_only, .priority = !request.by_rank_only};
    Search* search = &resume(known, kinds, request);
    SearchResult outcome;
    while ((outcome.best = search->best(outcome.refused_for_cost ? &filter : nullptr))) {
      if (filter.affords(outcome.best->score.kind, outcome.best->cost)) {
        if (filter.admits(*outcome.best)) break;
      } else if (!std::exchange(outcome.refused_for_cost, true)) {
        kinds = affordable_kinds(*search, known.plan, filter);
        search = &resume(known, kinds, request);
        continue;
      }
      search->pass_over();
    }
    return outcome;
  }

  // At the end of a turn nothing is affordable, and walking all candidates to learn that would be slow.
  Kinds affordable_kinds(const Search& search, const RequestClass& plan,
                         const CandidateFilter& filter) const {
    Kinds kinds{.idle = false, .priority = false};
    for (std::size_t i = 0; i < plan.partitions.size(); ++i) {
      const Partition& partition = rows_.partitions()[i];
      const double cost = search.least_cost(i, partition.least_weight);
      const bool any_kind = plan.partitions[i].handling != Handling::indexed;
      const bool occupied = partition.shape->prefers_job != nullptr;
      kinds.idle |= (any_kind || !occupied) && filter.affords(MatchKind::idle, cost);
      kinds.priority |= (any_kind || occupied) && filter.affords(MatchKind::priority, cost);
    }
    // Without occupants the priority kind changes nothing, so keep to the search that is already under way.
    if (kinds.idle && !meets_occupants(plan)) kinds.priority = true;
    return kinds;
  }

  static bool meets_occupants(const RequestClass& plan) {
    return plan.assessed || std::ranges::any_of(plan.partitions, [](const PartitionPlan& each) {
             return each.preemption_rank != nullptr;
           });
  }

  Search& resume(KnownClass& known, Kinds kinds, const SlotQuery& request) {
    auto& search = known.searches[(kinds.idle ? 2 : 0) + (kinds.priority ? 1 : 0)];
    if (!search)
      search =
          std::make_unique<Search>(rows_, shapes_, known.plan, kinds, match_evaluator_, inputs_.evaluator);
    auto& open = cache_->open_searches;
    if (std::ranges::find(open, search.get()) == open.end()) {
      open.push_front(search.get());
      if (open.size() > kOpenSearches) {
        open.back()->shelve();
        open.pop_back();
      }
    }
    search->resume(request);
    return *search;
  }

  KnownClass& class_of(const SlotQuery& request) {
    cache_->by_autocluster.resize(inputs_.autoclusters.size());
    ClassCache::Latest& latest = cache_->by_autocluster[request.autocluster];
    const bool reads_usage = note_variables(request);
    if (latest.known != nullptr && latest.variables == variables_) return *latest.known;

    // A submitter's second ruinous job gets less patience than the first.
    const std::int64_t budget = StepBudget::kSteps >> std::min(ruinous_classes_[request.submitter], 8U);
    RequestClass plan = cache_->classifier.classify(request, budget, identity_);
    if (plan.assessed) {
      identity_.insert(identity_.end(), variables_.begin(), variables_.end());
      plan.reads_usage |= reads_usage;
    }
    auto& known = cache_->classes[identity_];
    if (!known) known = admit(std::move(plan), request);
    latest = {variables_, known.get()};
    return *known;
  }

  // Sets variables_ to what can differ between requests of one autocluster. Returns whether they read use.
  bool note_variables(const SlotQuery& request) {
    const Autocluster& autocluster = inputs_.autoclusters[request.autocluster];
    Dictionary& dictionary = cache_->binder.workspace().dictionary;
    variables_.assign({request.submitter});
    for (const Name& name : autocluster.added_names) dictionary.append(variables_, request.ad->find(name));
    if (!autocluster.has_computed_names) return autocluster.reads_usage;
    const Reach reach = inputs_.dependencies.reach(computed_names_, Side::job, request.ad);
    append_definitions(variables_, reach, *request.ad, dictionary);
    return autocluster.reads_usage || reach.traits.usage;
  }

  std::unique_ptr<KnownClass> admit(RequestClass plan, const SlotQuery& request) {
    plan.prepare();
    blame_.note_class(request);
    cache_->binder.workspace().cached_bytes +=
        (plan.partitions.size() * sizeof(PartitionPlan)) + (plan.families.size() * sizeof(FamilyPlan)) +
        (plan.filters.size() * sizeof(Filter)) + (identity_.size() * sizeof(Key::value_type));
    most_classes_ = std::max(most_classes_, cache_->classes.size());
    return std::make_unique<KnownClass>(KnownClass{std::move(plan)});
  }

  // What was learnt for one job holds for another only if they agree on every name that was read. A computed
  // name shows only while it is read, so its first appearance voids what is cached.
  bool learn_computed_names() {
    const auto names = inputs_.evaluator.computed_names();
    const std::size_t before = computed_names_.names.size();
    for (; computed_names_seen_ < names.size(); ++computed_names_seen_) {
      const Name& name = names[computed_names_seen_];
      if (inputs_.dependencies.any_job_defines(name) ||
          !inputs_.dependencies.slot_expressions(name).empty()) {
        computed_names_.names.push_back({name, Where::anywhere});
      }
    }
    return computed_names_.names.size() != before;
  }

  MatcherInputs inputs_;
  MatchEvaluator match_evaluator_;
  Formulas formulas_;
  Shapes shapes_;
  Rows rows_;
  Mentions computed_names_;
  std::size_t computed_names_seen_ = 0;
  std::optional<ClassCache> cache_;
  boost::unordered_flat_map<SubmitterId, unsigned> ruinous_classes_;
  std::size_t most_classes_ = 0;
  Blame blame_;
  Key variables_;
  Key identity_;
};

}  // namespace

std::unique_ptr<Matcher> make_indexed_matcher(const MatcherInputs& inputs) {
  return std::make_unique<IndexedMatcher>(inputs);
}

}  // namespace parley::match
