#pragma once

#include <chrono>
#include <string>

#include "negotiator/pool/client/collector.hpp"

namespace parley::pool {

/// One cycle's way to one collector. Its calls throw cedar::Error.
class CollectorLink {
 public:
  using Time = std::chrono::steady_clock::time_point;

  virtual ~CollectorLink() = default;

  /// As run_query(). An ad's arrays last only for the call of `take`.
  virtual cedar::Task<> ask(Query query, TakeAd take) = 0;
  /// A text that is different for each collector, and after each restart.
  virtual cedar::Task<std::string> instance() = 0;
  /// On this side, where nobody can set it.
  [[nodiscard]] virtual Time now() const = 0;
};

class NetworkCollectorLink final : public CollectorLink {
 public:
  NetworkCollectorLink(Connection connection, cedar::Call collector)
      : connection_{connection}, collector_{std::move(collector)} {}

  cedar::Task<> ask(Query query, TakeAd take) override;
  cedar::Task<std::string> instance() override;
  [[nodiscard]] Time now() const override { return std::chrono::steady_clock::now(); }

 private:
  Connection connection_;
  cedar::Call collector_;
};

}  // namespace parley::pool
