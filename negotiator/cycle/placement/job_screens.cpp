#include "negotiator/cycle/placement/job_screens.hpp"

#include "negotiator/match/autoclusters.hpp"

namespace parley::cycle {

match::Screen* JobScreens::of(const classad::Ad& job, const match::Mentions& read, match::Key facts) {
  const match::Reach reach = dependencies_.reach(read, match::Side::job, &job);
  if (reach.may_change() || match::hides_keyword(job)) return nullptr;
  append_definitions(facts, reach, job, dictionary_);
  match::Screen*& screen = current_[std::move(facts)];
  if (screen == nullptr) screen = &all_.emplace_back();
  return screen;
}

}  // namespace parley::cycle
