#pragma once

#include <boost/asio/thread_pool.hpp>
#include <cstddef>
#include <functional>
#include <memory>

#include "negotiator/cedar/net/task.hpp"
#include "negotiator/daemon/storage/store_registry.hpp"

namespace parley::daemon {

/// Stores changes to the accounts in order, on a thread of its own, since each may wait for SQLite's lock.
/// Call it only from the main thread.
class EditQueue {
 public:
  using Change = std::function<void(accounting::Ledger&)>;

  /// Throws InputError, and then nothing has changed.
  cedar::Task<> store(std::shared_ptr<OpenDatabase> database, Change change);
  /// Waits until all changes are stored, but for a second at most. Most of condor_userprio's changes have no
  /// reply, and its next question must show them.
  cedar::Task<> settle() const;
  /// Calls `done` on another thread, once the changes so far have been stored or refused.
  void after_all(std::function<void()> done);

 private:
  std::size_t unfinished_ = 0;
  boost::asio::thread_pool thread_{1};
};

}  // namespace parley::daemon
