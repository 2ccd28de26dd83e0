#pragma once

#include <map>

#include <fmt/core.h>

#include "negotiator/cedar/wire/commands.hpp"
#include "negotiator/pool/live/advertised.hpp"
#include "negotiator/pool/live/collector_link.hpp"

namespace parley::pool {

/// Holds slots and evaluates queries as a collector does, in a time that only the test moves.
class FakeCollector final : public CollectorLink {
 public:
  using Attributes = std::map<std::string, std::string>;
  /// A slot's name and host. An update from another port of that host replaces the ad.
  using Key = std::pair<std::string, std::string>;

  /// An ad that has a LastHeardFrom keeps it. Without a private ad, the former one stays.
  void update(const Key& key, Attributes slot, std::optional<Attributes> secrets) {
    if (secrets) {
      secrets->insert({{"Name", slot.at("Name")}, {"MyAddress", slot.at("StartdIpAddr")}});
      private_ads_[key] = stamped(*std::move(secrets));
    }
    slots_[key] = stamped(std::move(slot));
  }

  void merge(const Key& key, Attributes more) {
    if (!slots_.contains(key)) return;
    more.merge(slots_[key].attributes);
    slots_[key] = stamped(std::move(more));
  }

  void invalidate(const Key& key) {
    slots_.erase(key);
    private_ads_.erase(key);
  }

  void restart() {
    slots_.clear();
    private_ads_.clear();
    id += "'";
  }

  cedar::Task<> ask(std::span<const Errand> errands) override {
    for (std::size_t i = 0; i < errands.size(); ++i) {
      const Errand& errand = errands[answers_last_first ? errands.size() - 1 - i : i];
      answer(errand.query, errand.take);
    }
    co_return;
  }

  cedar::Task<std::string> instance() override { co_return id; }
  [[nodiscard]] Time now() const override { return *time; }
  [[nodiscard]] std::int64_t second() const {
    return epoch + std::chrono::floor<std::chrono::seconds>(time->time_since_epoch()).count();
  }

  std::shared_ptr<Time> time = std::make_shared<Time>();
  std::int64_t epoch = 1'000'000;
  std::string id = "first";
  std::chrono::milliseconds time_per_ad{0};
  bool answers_last_first = false;
  std::function<void(const Query&)> before_query;
  LineCache lines;  ///< The negotiator's.

 private:
  struct Held {
    Attributes attributes;
    classad::Ad ad;
  };

  void answer(const Query& query, const TakeAd& take) {
    if (before_query) before_query(query);
    const classad::Ad asked = receive(query.lines, own_lines_, own_arena_).ad.ad;
    classad::Evaluator evaluator{{.now = second()}};
    const auto& table = query.command == cedar::command::kQuerySlots          ? slots_
                        : query.command == cedar::command::kQueryPrivateSlots ? private_ads_
                                                                              : collectors_;
    for (const auto& [key, held] : table) {
      if (!AdReader{held.ad, evaluator}.passes(asked.find(attr::kRequirements))) continue;
      const std::string wanted{
          evaluator.attribute(classad::Name{"Projection"}, asked, &held.ad).text().value_or("")};
      classad::Arena arena;
      AdReceiver::Received sent = receive(lines_of(held.attributes, wanted), lines, arena);
      take(sent.ad, std::move(sent.secrets));
      *time += time_per_ad;
    }
  }

  static std::vector<std::string> lines_of(const Attributes& attributes, std::string_view wanted) {
    std::vector<std::string> result;
    for (const auto& [name, value] : attributes) {
      if (wanted.empty() || fmt::format(" {} ", wanted).find(" " + name + " ") != std::string::npos)
        result.push_back(fmt::format("{} = {}", name, value));
    }
    return result;
  }

  static AdReceiver::Received receive(const std::vector<std::string>& text, LineCache& cache,
                                      classad::Arena& arena) {
    AdReceiver receiver{cache, arena};
    for (const std::string& line : text) receiver.add(line);
    AdReceiver::Received received = receiver.finish();
    if (!received.problem.empty()) throw std::logic_error{received.problem};
    return received;
  }

  Held stamped(Attributes attributes) {
    attributes.try_emplace("LastHeardFrom", std::to_string(second()));
    const classad::Ad ad = receive(lines_of(attributes, ""), own_lines_, own_arena_).ad.ad;
    return {std::move(attributes), ad};
  }

  LineCache own_lines_;
  classad::Arena own_arena_;
  std::map<Key, Held> slots_;
  std::map<Key, Held> private_ads_;
  std::map<Key, Held> collectors_{{Key{}, Held{}}};
};

}  // namespace parley::pool
