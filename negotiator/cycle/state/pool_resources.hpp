#pragma once

#include <algorithm>
#include <cassert>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "negotiator/cycle/model/snapshot.hpp"
#include "negotiator/match/resources.hpp"

namespace parley::cycle {

using match::Amounts;

/// All the resources that any slot names. Amounts have one entry for each, and are finite and not negative.
class PoolResources {
 public:
  PoolResources(AdvertisedSlots slots, const classad::Environment& environment);

  [[nodiscard]] std::span<const match::Resource> list() const { return list_; }
  [[nodiscard]] Amounts nothing() const {
    Amounts zeroes(list_.size(), 0.0);
    return zeroes;
  }
  [[nodiscard]] Amounts of_slot(const classad::Ad& slot, classad::Evaluator& evaluator) const {
    return read(slot, &match::Resource::name, evaluator);
  }

  [[nodiscard]] Amounts of_whole_slot(const classad::Ad& slot, classad::Evaluator& evaluator) const {
    return read(slot, &match::Resource::total, evaluator);
  }

  [[nodiscard]] Amounts of_job(const classad::Ad& job, classad::Evaluator& evaluator) const {
    return read(job, &match::Resource::request, evaluator);
  }

  /// From amounts by the resources' names in lower case.
  [[nodiscard]] Amounts by_name(const std::map<std::string, double>& amounts) const;

  [[nodiscard]] double cores_in(const Amounts& amounts) const;

  /// From the order of one slot's resources to the pool's, and back.
  [[nodiscard]] Amounts from_slot_order(const match::Resources& named, const Amounts& amounts) const;
  [[nodiscard]] Amounts to_slot_order(const match::Resources& named, const Amounts& amounts) const;
  /// Nothing if no slot names it.
  [[nodiscard]] std::optional<std::size_t> find(const classad::Name& name) const;
  /// What `weight` comes to for an ad that has just these amounts; nothing if that is no usable weight.
  [[nodiscard]] std::optional<double> weigh(const classad::Expr& weight, const Amounts& amounts,
                                            const classad::Ad& ad, classad::Evaluator& evaluator) const;

  /// In lower case, as reports and the database have it.
  [[nodiscard]] std::string name(std::size_t resource) const;

 private:
  [[nodiscard]] Amounts read(const classad::Ad& ad, classad::Name match::Resource::* name,
                             classad::Evaluator& evaluator) const;

  match::ResourceCatalog catalog_;
  std::vector<match::Resource> list_;
};

inline void add(Amounts& sum, const Amounts& amounts, double times = 1) {
  assert(sum.size() == amounts.size());
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += amounts[i] * times;
}

[[nodiscard]] inline bool covers(const Amounts& have, const Amounts& want) {
  return std::ranges::equal(have, want, std::greater_equal{});
}

}  // namespace parley::cycle
