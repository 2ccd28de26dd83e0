#pragma once

#include <deque>

#include "negotiator/match/dependencies.hpp"
#include "negotiator/match/dictionary.hpp"
#include "negotiator/match/screen.hpp"

namespace parley::cycle {

/// The screens of one rule. Jobs share a screen if they agree on all that the rule's refusals depend on.
class JobScreens {
 public:
  explicit JobScreens(match::Dependencies& dependencies) : dependencies_{dependencies} {}

  /// The screen for refusals that depend on `facts`, and on the attributes that a job calls `read`. Null if
  /// those may have other values after a match.
  [[nodiscard]] match::Screen* of(const classad::Ad& job, const match::Mentions& read, match::Key facts = {});

  /// For when the rule has eased, so that its refusals no longer hold.
  void start_anew() { current_.clear(); }

 private:
  match::Dependencies& dependencies_;
  match::Dictionary dictionary_;
  match::KeyMap<match::Screen*> current_;
  std::deque<match::Screen> all_;  ///< A matcher knows a screen by its address.
};

}  // namespace parley::cycle
