#pragma once

#include <string>
#include <utility>
#include <vector>

#include "negotiator/match/index/classifier.hpp"

namespace parley::match {

/// Finds the job attribute that makes classes multiply, by experiment: it gives one job an attribute of
/// another, and sees whether the class changes. So GlobalJobId is named only where its value matters.
class ClassSplitFinder {
 public:
  /// Must be called with the first request of each class. The job's own ad, which is the base of the
  /// request's, must outlive this object.
  void note_class(const SlotQuery& request);

  /// `evaluator` is the classifier's.
  [[nodiscard]] std::string attribute(Classifier& classifier, const classad::Evaluator& evaluator) const;

 private:
  std::size_t classes_ = 0;
  SlotQuery previous_;
  std::vector<std::pair<SlotQuery, SlotQuery>> neighbours_;  ///< Requests of classes that appeared in a row.
};

}  // namespace parley::match
