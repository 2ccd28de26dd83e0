#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <string_view>

#include "negotiator/cedar/net/socket.hpp"

namespace parley::cedar {

/// Makes the calls to one service that may hang, such as a KDC, off the event loop and only a few at a time.
/// Each service has an object of its own, which must be static, since a call may outlive its caller.
class BlockingCalls {
 public:
  /// It must own all that it touches. It fails by throwing Error.
  using Work = std::function<void()>;

  constexpr explicit BlockingCalls(std::string_view service) : service_{service} {}

  /// Returns why the work failed, or nothing. After a failure it may still be running, so keep away from what
  /// it touches. It gets half of the time that is left, so that another method can still be tried.
  Task<std::string> run(const Work& work, Deadline deadline);

 private:
  static constexpr int kMaxRunning = 16;

  bool take_place();

  std::string_view service_;
  std::atomic<int> running_ = 0;
};

}  // namespace parley::cedar
