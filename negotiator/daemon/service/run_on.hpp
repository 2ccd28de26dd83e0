#pragma once

#include <boost/asio/thread_pool.hpp>
#include <functional>

#include "negotiator/cedar/net/task.hpp"

namespace parley::daemon {

/// Does the work on one of those threads, and rethrows what it throws. The coroutine goes on as soon as its
/// own work is done; with co_spawn it would wait for later work too.
cedar::Task<> run_on(boost::asio::thread_pool& threads, const std::function<void()>& work);

}  // namespace parley::daemon
