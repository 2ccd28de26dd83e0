#pragma once

#include "negotiator/match/index/binder.hpp"
#include "negotiator/match/match_evaluator.hpp"

namespace parley::match {

/// Works out a request's class: binds the formulas of both parties for every family and shape of slot.
class Classifier {
 public:
  Classifier(const MatcherInputs& inputs, const Shapes& shapes, Formulas& formulas, Binder& binder,
             MatchEvaluator& match_evaluator);

  /// Sets `identity` to what is equal only for requests of one class. `budget` is for the job's expressions.
  [[nodiscard]] RequestClass classify(const SlotQuery& request, std::int64_t budget, Key& identity);

 private:
  void plan_family(const Family& family, const Ad& job, std::int64_t budget, FamilyPlan& plan);
  bool plan_carving(const Family& family, const Binder::Subject& subject, FamilyPlan& plan);
  PartitionPlan plan_partition(const Shape& shape, RequestClass& wanted, const Ad& job, std::int64_t budget);
  const Filter* filter(const Clauses& clauses, const FamilyPlan* family, const Binder::Subject& subject,
                       RequestClass& wanted);
  Measure* pool_rank(const Formula& rank, const Binder::Subject& subject);

  const MatcherInputs& inputs_;
  const Shapes& shapes_;
  Formulas& formulas_;
  Binder& binder_;
  MatchEvaluator& match_evaluator_;
  // Shapes share most formulas, so each is bound once per request.
  boost::unordered_flat_map<std::tuple<const Clauses*, const FamilyPlan*, SlotSubset>, const Filter*>
      filters_;
  boost::unordered_flat_map<std::pair<const Formula*, SlotSubset>, Measure*> ranks_;
};

}  // namespace parley::match
