#pragma once

#include <memory>
#include <vector>

#include "negotiator/cedar/net/task.hpp"

namespace boost::asio {
class io_context;
}  // namespace boost::asio

namespace parley::pool {

/// Runs network tasks on the calling thread. It must outlive the streams that they open.
class Loop {
 public:
  Loop();
  ~Loop();

  void run(cedar::Task<> task);
  /// Runs all at once, each to its end. Rethrows the first exception.
  void run_together(std::vector<cedar::Task<>> tasks);

 private:
  std::unique_ptr<boost::asio::io_context> context_;
};

}  // namespace parley::pool
