#pragma once

#include <cstddef>

#include "negotiator/match/dictionary.hpp"
#include "negotiator/match/index/limits.hpp"
#include "negotiator/match/index/rows.hpp"

namespace parley::match {

/// What the columns, bindings and searches share. It is dropped with them when the cache is reset.
struct CacheContext {
  const Rows& rows;
  classad::Evaluator& evaluator;
  const IndexLimits& limits;
  IndexStatistics& statistics;
  Dictionary dictionary{};
  std::size_t cached_bytes = 0;  ///< An estimate, to which each cache adds as it grows.
  bool any_budget_spent = false;
};

/// How far one cache has read in Rows::changes().
class ChangeCursor {
 public:
  explicit ChangeCursor(CacheContext& context) : context_{&context}, seen_{context.rows.changes().size()} {}

  [[nodiscard]] bool behind() const { return seen_ != context_->rows.changes().size(); }
  void skip_to_end() { seen_ = context_->rows.changes().size(); }

  /// Calls `forget` for each row that changed since the last call, or `forget_all` if that is less work.
  template <typename Forget, typename ForgetAll>
  void catch_up(Forget forget, ForgetAll forget_all) {
    const auto missed = context_->rows.changes().subspan(seen_);
    skip_to_end();
    if (missed.size() > context_->rows.size()) {
      ++context_->statistics.caches_outrun;
      forget_all();
      return;
    }
    for (const Row row : missed) forget(row);
  }

 private:
  CacheContext* context_;
  std::size_t seen_;
};

}  // namespace parley::match
