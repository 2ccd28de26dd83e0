#pragma once

#include "negotiator/match/index/binder.hpp"
#include "negotiator/match/match_evaluator.hpp"

namespace parley::match {

/// Works out a request's class: binds the formulas of both parties for every family and shape of slot.
class Classifier {
 public:
  Classifier(const MatcherInputs& inputs, const Shapes& shapes, Formulas& formulas, Binder& binder,
             MatchEvaluator& match_evaluator);

  /// Sets `identity` to a key that is equal only for requests of one class.
  [[nodiscard]] RequestClass classify(const SlotQuery& request, Key& identity);

 private:
  void plan_family(const SlotFamily& family, const Ad& job, SubmitterId submitter, FamilyPlan& plan);
  bool plan_carving(const SlotFamily& family, const Binder::JobView& view, FamilyPlan& plan);
  SegmentPlan plan_segment(const SlotShape& shape, RequestClass& request_class, const Ad& job,
                           SubmitterId submitter);
  SegmentPlan with_room(SegmentPlan plan, const SlotShape& shape, const Binder::JobView& view,
                        RequestClass& request_class);
  const Conjunction* conjunction(const Clauses& clauses, const FamilyPlan* family,
                                 const Binder::JobView& view, RequestClass& request_class);
  RankBinding* pool_rank(const Formula& rank, const Binder::JobView& view);

  const MatcherInputs& inputs_;
  const Shapes& shapes_;
  Formulas& formulas_;
  Binder& binder_;
  MatchEvaluator& match_evaluator_;
  // Shapes share most of their formulas. These maps keep each from being bound twice for one request.
  boost::unordered_flat_map<std::tuple<const Clauses*, const FamilyPlan*, SlotSubset>, const Conjunction*>
      conjunctions_;
  boost::unordered_flat_map<std::pair<const Formula*, SlotSubset>, RankBinding*> ranks_;
};

}  // namespace parley::match
