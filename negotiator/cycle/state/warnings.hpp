#pragma once

#include <set>
#include <string>
#include <vector>

namespace parley::cycle {

/// A cycle's warnings, each once, and not too many.
class Warnings {
 public:
  void add(std::string message) {
    if (seen_.size() > kMax || !seen_.insert(message).second) return;
    list_.push_back(seen_.size() > kMax ? "further warnings of this cycle are left out" : std::move(message));
  }

  [[nodiscard]] const std::vector<std::string>& list() const { return list_; }

 private:
  static constexpr std::size_t kMax = 100;

  std::set<std::string> seen_;
  std::vector<std::string> list_;
};

}  // namespace parley::cycle
