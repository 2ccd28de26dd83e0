#include "negotiator/match/index/indexed_matcher.hpp"

#include <algorithm>
#include <cassert>

#include "negotiator/match/index/class_split_finder.hpp"
#include "negotiator/match/index/classifier.hpp"
#include "negotiator/match/index/known_classes.hpp"
#include "negotiator/match/index/part_finder.hpp"

namespace parley::match {
namespace {

/// All that was learnt about jobs. It can be dropped between any two requests.
struct ClassCache {
  ClassCache(CacheContext empty, const MatcherInputs& inputs, const Shapes& shapes, Formulas& formulas,
             MatchEvaluator& match_evaluator, const Mentions& computed_names, AllChildren& children,
             std::uint64_t& classes_made)
      : context{std::move(empty)},
        binder{context, inputs, computed_names},
        classifier{inputs, shapes, formulas, binder, match_evaluator},
        best_cases{children, context, match_evaluator},
        for_searches{context, match_evaluator, best_cases, screened},
        classes{for_searches, classes_made} {}

  [[nodiscard]] std::size_t bytes() const {
    return context.cached_bytes + (screened.screens_known() * context.rows.blocks().size() * sizeof(Mask));
  }

  CacheContext context;
  Binder binder;
  Classifier classifier;
  BestCases best_cases;
  ScreenedRows screened;
  Search::Shared for_searches;
  KnownClasses classes;
};

class IndexedMatcher final : public MeteredMatcher {
 public:
  IndexedMatcher(const MatcherInputs& inputs, const IndexLimits& limits)
      : inputs_{inputs},
        limits_{limits},
        match_evaluator_{inputs.rules, inputs.evaluator},
        formulas_{inputs.dependencies, limits_, statistics_},
        shapes_{inputs_, formulas_, limits_, statistics_},
        rows_{inputs_, shapes_},
        children_{inputs_} {}

  SearchResult find(const SlotQuery& request, CandidateFilter& filter) override {
    return with_latest(request,
                       [&](KnownClasses::Latest& latest) { return answer(latest, request, filter); });
  }

  PartSet parts_matched(const SlotQuery& request, const SlotParts& parts) override {
    const auto found = with_latest(request, [&](KnownClasses::Latest& latest) {
      return part_finder(parts).find(class_of(request, latest).plan, request);
    });
    return found ? *found : Matcher::parts_matched(request, parts);
  }

  PartSet parts_hopeful(const SlotQuery& request, const SlotParts& parts,
                        std::span<const std::uint8_t> among) override {
    return with_latest(request, [&](KnownClasses::Latest& latest) {
      KnownClass& known = class_of(request, latest);
      if (known.plan.over_budget || known.plan.reads_usage || variables_read_usage_) return parts.all;
      known.plan.catch_up();
      PartSet hopeful;
      for (const std::uint8_t part : among) {
        if (known.parts_run_out[part]) continue;
        hopeful[part] = part_finder(parts).may_find_in(part, known.plan, request);
        known.parts_run_out[part] = !hopeful[part] && known.plan.only_shrinks && !request.by_rank_only;
      }
      return cache_->context.any_budget_spent && known.plan.any_gave_up() ? parts.all : hopeful;
    });
  }

  double greatest_cost(const SlotQuery& request) override {
    return with_latest(request, [&](KnownClasses::Latest& latest) {
      const KnownClass& known = class_of(request, latest);
      double greatest = 0;
      for (std::size_t i = 0; i < rows_.segments().size(); ++i)
        greatest = std::max(greatest, known.plan.segments[i].costs(rows_.segments()[i], 0).high);
      return greatest;
    });
  }

  std::optional<std::uint64_t> class_number(const SlotQuery& request) override {
    return with_latest(request,
                       [&](KnownClasses::Latest& latest) { return class_of(request, latest).number; });
  }

  void slot_changed(SlotId slot) override { rows_.slot_changed(slot); }
  [[nodiscard]] std::size_t classes() const override { return most_classes_; }

  std::string most_divisive_attribute() override {
    return cache_ ? split_finder_.attribute(cache_->classifier, inputs_.evaluator) : "";
  }

  [[nodiscard]] const IndexStatistics& statistics() const override { return statistics_; }

 private:
  PartFinder& part_finder(const SlotParts& parts) {
    return part_finder_ ? *part_finder_ : part_finder_.emplace(rows_, parts);
  }

  template <typename Work>
  std::invoke_result_t<Work, KnownClasses::Latest&> with_latest(const SlotQuery& request, Work work) {
    assert(request.autocluster < inputs_.autoclusters.size());
    prepare_cache();
    try {
      return work(latest_for(request));
    } catch (...) {
      // A search that was ended halfway has lost slots, and other submitters may share it.
      cache_.reset();
      throw;
    }
  }

  SearchResult answer(KnownClasses::Latest& latest, const SlotQuery& request, CandidateFilter& filter) {
    if (latest.matches_nothing) return {};
    KnownClass& known = class_of(request, latest);
    SearchResult outcome = known.plan.over_budget ? SearchResult{} : choose(known, request, filter);
    outcome.gave_up = !outcome.best && (known.plan.over_budget || known.plan.unindexed_budget.spent() ||
                                        (cache_->context.any_budget_spent && known.plan.any_gave_up()));
    // A job that a limit holds back will ask again.
    known.is_lone &= outcome.best || !outcome.refused_for_cost;
    latest.matches_nothing = !outcome.best && !outcome.gave_up && known.has_run_out();
    return outcome;
  }

  void prepare_cache() {
    if (learn_computed_names()) {
      ++statistics_.resets_for_computed_names;
      cache_.reset();
    } else if (cache_ && cache_->bytes() > limits_.cached_bytes) {
      ++statistics_.resets_for_bytes;
      cache_.reset();
    }
    if (cache_) return;
    part_finder_.reset();
    cache_.emplace(CacheContext{rows_, inputs_.evaluator, limits_, statistics_}, inputs_, shapes_, formulas_,
                   match_evaluator_, computed_names_, children_, classes_made_);
  }

  SearchResult choose(KnownClass& known, const SlotQuery& request, CandidateFilter& filter) {
    known.plan.catch_up();
    cache_->screened.use(request.screens, rows_.blocks().size(),
                         [&](SlotId slot) { return rows_.row_of(slot); });
    WantedKinds kinds{.idle = !request.by_rank_only, .priority = !request.by_rank_only};
    Search* search = &cache_->classes.resume(known, kinds, request);
    SearchResult outcome;
    while ((outcome.best = search->best(outcome.refused_for_cost ? &filter : nullptr))) {
      if (filter.affords(outcome.best->score.kind, outcome.best->cost)) {
        if (filter.admits(*outcome.best)) break;
      } else if (!std::exchange(outcome.refused_for_cost, true)) {
        assert(outcome.best->score.kind != MatchKind::rank);
        kinds = affordable_kinds(known.plan, filter);
        search = &cache_->classes.resume(known, kinds, request);
        continue;
      }
      search->pass_over();
    }
    return outcome;
  }

  // Returns the kinds of match whose cheapest case the filter affords. At the end of a submitter's turn there
  // are none, and trying every candidate to learn that would be slow.
  WantedKinds affordable_kinds(const RequestClass& plan, const CandidateFilter& filter) const {
    WantedKinds kinds{.idle = false, .priority = false};
    for (std::size_t i = 0; i < plan.segments.size(); ++i) {
      const Segment& segment = rows_.segments()[i];
      const double cost = plan.segments[i].costs(segment, segment.least_weight).low;
      const bool any_kind = plan.segments[i].handling != Handling::indexed;
      const bool occupied = segment.shape->prefers_job != nullptr;
      kinds.idle |= (any_kind || !occupied) && filter.affords(MatchKind::idle, cost);
      kinds.priority |= (any_kind || occupied) && filter.affords(MatchKind::priority, cost);
    }
    // Without occupants the priority kind changes nothing, so keep to the search that is already under way.
    if (kinds.idle && !meets_occupants(plan)) kinds.priority = true;
    return kinds;
  }

  static bool meets_occupants(const RequestClass& plan) {
    return plan.uses_match_evaluator || std::ranges::any_of(plan.segments, [](const SegmentPlan& each) {
             return each.preemption_rank != nullptr;
           });
  }

  // What is known of the request's autocluster, or nothing if the request differs from its last one.
  KnownClasses::Latest& latest_for(const SlotQuery& request) {
    KnownClasses::Latest& latest = cache_->classes.latest_of(request.autocluster);
    variables_read_usage_ = note_variables(request);
    if (latest.variables != variables_) latest = {variables_};
    return latest;
  }

  KnownClass& class_of(const SlotQuery& request, KnownClasses::Latest& latest) {
    if (latest.known != nullptr) return *latest.known;
    RequestClass plan = cache_->classifier.classify(request, identity_);
    if (plan.uses_match_evaluator) {
      identity_.insert(identity_.end(), variables_.begin(), variables_.end());
      plan.reads_usage |= variables_read_usage_;
    }
    latest.known = cache_->classes.find(identity_);
    if (latest.known != nullptr) return *latest.known;
    split_finder_.note_class(request);
    latest.known = &cache_->classes.add(identity_, std::move(plan), request);
    most_classes_ = std::max(most_classes_, cache_->classes.count());
    return *latest.known;
  }

  // Sets variables_ to what can differ between requests of one autocluster: the submitter, the attributes
  // that the negotiator adds, and those with computed names. Returns whether matching reads usage.
  bool note_variables(const SlotQuery& request) {
    const Autocluster& autocluster = inputs_.autoclusters[request.autocluster];
    Dictionary& dictionary = cache_->context.dictionary;
    variables_.assign({request.submitter});
    for (const Name& name : autocluster.added_names) {
      const Expr* added = request.ad->find(name);
      assert(added != nullptr && added->kind == classad::Kind::literal);
      dictionary.append(variables_, added);
    }
    if (!autocluster.has_computed_names) return autocluster.reads_usage;
    const Reach reach = inputs_.dependencies.reach(computed_names_, Side::job, request.ad);
    append_definitions(variables_, reach, *request.ad, dictionary);
    return autocluster.reads_usage || reach.traits.usage;
  }

  // Returns whether an expression has computed a new name that matters. Jobs may share results only if they
  // agree on every attribute that was read, and the keys in the cache lack that one, so it must be reset.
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
  IndexLimits limits_;
  IndexStatistics statistics_;
  MatchEvaluator match_evaluator_;
  Formulas formulas_;
  Shapes shapes_;
  Rows rows_;
  AllChildren children_;
  Mentions computed_names_;
  std::size_t computed_names_seen_ = 0;
  std::optional<ClassCache> cache_;
  std::size_t most_classes_ = 0;
  std::uint64_t classes_made_ = 0;
  ClassSplitFinder split_finder_;
  std::optional<PartFinder> part_finder_;
  Key variables_;
  bool variables_read_usage_ = false;
  Key identity_;
};

}  // namespace

std::unique_ptr<Matcher> make_indexed_matcher(const MatcherInputs& inputs) {
  return make_metered_matcher(inputs, {});
}

std::unique_ptr<MeteredMatcher> make_metered_matcher(const MatcherInputs& inputs, const IndexLimits& limits) {
  assert(limits.open_searches > 0 && limits.recent_analyses > 0 && limits.recent_formulas > 0);
  return std::make_unique<IndexedMatcher>(inputs, limits);
}

}  // namespace parley::match
