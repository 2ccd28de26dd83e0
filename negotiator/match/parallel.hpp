#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>
#include <thread>
#include <vector>

namespace parley::match {

/// Calls `work(begin, end)` for chunks that cover `count` items. If several chunks throw, the first one's
/// exception is rethrown. Neither the chunks nor that exception depend on the number of threads.
template <typename Work>
void in_parallel(std::size_t count, unsigned threads, Work work) {
  constexpr std::size_t kChunk = 1024;
  std::vector<std::exception_ptr> failures((count + kChunk - 1) / kChunk);
  std::atomic<std::size_t> next = 0;
  const auto run = [&] {
    for (std::size_t i = next++; i < failures.size(); i = next++) {
      try {
        work(i * kChunk, std::min(count, (i + 1) * kChunk));
      } catch (...) {
        failures[i] = std::current_exception();
      }
    }
  };
  {
    std::vector<std::jthread> helpers;
    for (std::size_t i = 1; i < std::min<std::size_t>(threads, failures.size()); ++i)
      helpers.emplace_back(run);
    run();
  }
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace parley::match
