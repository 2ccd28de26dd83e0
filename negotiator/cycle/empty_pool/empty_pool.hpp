#pragma once

#include <future>
#include <memory>
#include <optional>
#include <span>

#include "negotiator/cycle/empty_pool/never_fits.hpp"

namespace parley::cycle {

class CycleParts;

/// A cycle's one view of the pool as it would be if every job left. Policies ask it which slots suit a job,
/// and the reasons ask it which jobs could never run. No match is ever made in it.
///
/// It has an index of its own, which takes as long to build as the cycle's, so it is built when first needed.
/// A cycle that has a second thread, and expects to need it, builds it there at once. No answer depends on
/// which.
class EmptyPool {
 public:
  /// `for_reasons` says that mark_never_fits() will be called, and that no explanation will call parts().
  EmptyPool(const CycleInputs& inputs, match::MatcherFactory make_matcher, bool for_reasons);
  EmptyPool(const EmptyPool&) = delete;
  EmptyPool& operator=(const EmptyPool&) = delete;
  ~EmptyPool();

  /// Says that parts() will not be called again, so that another thread can prepare for mark_never_fits().
  void prepare_reasons();
  /// Of the jobs that found the pool busy, gives those that could never run their true reason.
  void mark_never_fits(std::span<Rejection> rejections);

  [[nodiscard]] bool has_requests() const;
  /// For policies, and for explanations, which try variants of a job on it.
  [[nodiscard]] CycleParts& parts();
  /// The position in the real pool of the slot that has this position in parts().
  [[nodiscard]] SlotPosition source_of(SlotPosition emptied);

 private:
  struct View;

  View& view();
  void wait();
  void build_view();
  void find_never_fits();

  CycleInputs inputs_;
  match::MatcherFactory make_matcher_;
  bool for_reasons_;
  // Only the other thread touches these two while `work_` is valid.
  std::unique_ptr<View> view_;
  std::optional<NeverFits> never_fits_;
  std::future<void> work_;  ///< Declared last, so that its destructor joins the thread first.
};

}  // namespace parley::cycle
