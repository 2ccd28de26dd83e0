#include "negotiator/pool/client/loop.hpp"

#include <exception>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/io_context.hpp>

namespace parley::pool {

Loop::Loop() : context_{std::make_unique<boost::asio::io_context>(1)} {}

Loop::~Loop() = default;

void Loop::run(cedar::Task<> task) {
  std::vector<cedar::Task<>> tasks;
  tasks.push_back(std::move(task));
  run_together(std::move(tasks));
}

void Loop::run_together(std::vector<cedar::Task<>> tasks) {
  std::exception_ptr failure;
  std::size_t running = tasks.size();
  for (cedar::Task<>& task : tasks) {
    boost::asio::co_spawn(*context_, std::move(task), [&](const std::exception_ptr& error) {
      if (!failure) failure = error;
      --running;
    });
  }
  // A connection that stays open may leave a timer pending, so the context itself need not run dry.
  context_->restart();
  while (running > 0 && context_->run_one() > 0) {
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace parley::pool
