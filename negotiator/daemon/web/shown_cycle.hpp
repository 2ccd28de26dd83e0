#pragma once

#include <memory>
#include <mutex>

namespace parley::cycle {
class Answerer;
struct Report;
}  // namespace parley::cycle

namespace parley::web {

struct LastCycle;

/// What is kept of the last cycle that succeeded. It is empty before the first, and while the page is not
/// served.
struct ShownCycle {
  std::shared_ptr<const cycle::Report> report{};
  std::shared_ptr<cycle::Answerer> answerer{};
  std::mutex mutex{};                           ///< Guards `arranged`.
  std::shared_ptr<const LastCycle> arranged{};  ///< Null until someone looks.
};

}  // namespace parley::web
