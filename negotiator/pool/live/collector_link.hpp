#pragma once

#include <chrono>
#include <span>
#include <string>

#include "negotiator/pool/client/collector.hpp"

namespace parley::pool {

/// A query, and who takes its answer. An ad's arrays last only for the call of `take`.
struct Errand {
  Query query;
  TakeAd take;
};

/// One cycle's way to one collector. Its calls throw cedar::Error.
class CollectorLink {
 public:
  using Time = std::chrono::steady_clock::time_point;

  virtual ~CollectorLink() = default;

  /// As run_query(). The queries are sent in this order, but none waits for the answer to the one before.
  virtual cedar::Task<> ask(std::span<const Errand> errands) = 0;
  cedar::Task<> ask_one(Errand errand);
  /// A text that is different for each collector, and after each restart.
  virtual cedar::Task<std::string> instance() = 0;
  /// On this side, where nobody can set it.
  [[nodiscard]] virtual Time now() const = 0;
};

class NetworkCollectorLink final : public CollectorLink {
 public:
  NetworkCollectorLink(Connection connection, cedar::Call collector)
      : connection_{connection}, collector_{std::move(collector)} {}

  cedar::Task<> ask(std::span<const Errand> errands) override;
  cedar::Task<std::string> instance() override;
  [[nodiscard]] Time now() const override { return std::chrono::steady_clock::now(); }

 private:
  cedar::Task<> read(cedar::Stream stream, const Errand& errand);

  Connection connection_;
  cedar::Call collector_;
};

}  // namespace parley::pool
