#include "negotiator/match/index/class_split_finder.hpp"

#include <algorithm>
#include <cassert>
#include <map>

namespace parley::match {
namespace {

constexpr std::size_t kSampleEvery = 13;
constexpr std::size_t kMaxSamples = 15;
/// The answer is only a hint, and the samples may be costly jobs.
constexpr std::uint64_t kMaxSteps = 10'000'000;

}  // namespace

void ClassSplitFinder::note_class(const SlotQuery& request) {
  assert(request.ad->base() != nullptr);
  SlotQuery bare = request;
  bare.ad = request.ad->base();
  if (++classes_ % kSampleEvery == 0 && neighbours_.size() < kMaxSamples)
    neighbours_.emplace_back(previous_, bare);
  previous_ = bare;
}

std::string ClassSplitFinder::attribute(Classifier& classifier, const classad::Evaluator& evaluator) const {
  const std::uint64_t last_step = evaluator.steps() + kMaxSteps;
  std::map<std::string_view, int> tally;
  classad::Arena arena;
  Key original;
  Key changed;
  for (const auto& [one, other] : neighbours_) {
    if (evaluator.steps() > last_step) break;
    static_cast<void>(classifier.classify(one, original));
    const auto names = other.ad->layout().names();
    for (std::size_t i = 0; i < names.size() && evaluator.steps() <= last_step; ++i) {
      const Expr* definition = &other.ad->stored_at(i);
      const std::uint32_t position = one.ad->layout().position(names[i]);
      if (position != classad::Layout::kAbsent && &one.ad->stored_at(position) == definition) continue;
      const Ad hybrid{classad::Layout::make(arena, names.subspan(i, 1)), &definition, one.ad};
      static_cast<void>(classifier.classify({&hybrid, one.autocluster, one.submitter}, changed));
      if (changed != original) ++tally[names[i].spelling()];
    }
  }
  const auto most = std::ranges::max_element(tally, {}, [](const auto& entry) { return entry.second; });
  return most != tally.end() ? std::string{most->first} : "";
}

}  // namespace parley::match
