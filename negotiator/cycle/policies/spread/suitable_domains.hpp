#pragma once

#include <memory>
#include <tuple>

#include "negotiator/cycle/empty_pool/suitable_slots.hpp"
#include "negotiator/cycle/placement/current_job.hpp"
#include "negotiator/cycle/policies/spread/spread_spec.hpp"
#include "negotiator/cycle/policies/spread/topology.hpp"

namespace parley::cycle {

/// A set's members in each domain of one key.
using Counts = boost::unordered_flat_map<Topology::Domain, std::int64_t>;

[[nodiscard]] inline std::int64_t count_in(const Counts& counts, Topology::Domain domain) {
  const auto found = counts.find(domain);
  return found != counts.end() ? found->second : 0;
}

/// A key's values among the slots that suit a job and have all its hard keys. They are listed only as far as
/// a question needs, and jobs that the same slots suit share the list.
class SuitableDomains {
 public:
  SuitableDomains(Topology& topology, EmptyPool& empty_pool, StepAllowances& allowances)
      : topology_{topology}, empty_pool_{empty_pool}, allowances_{allowances} {}

  /// The members in the emptiest domain of the constraint; 0 if there is no domain.
  [[nodiscard]] std::int64_t fewest(const CurrentJob& job, const SpreadSpec& spec, std::size_t constraint,
                                    const Counts& members);
  [[nodiscard]] std::size_t count(const CurrentJob& job, const SpreadSpec& spec, std::size_t constraint);

 private:
  struct List {
    boost::unordered_flat_set<Topology::Domain> domains;
    bool is_whole = false;
  };

  List& list_of(const CurrentJob& job, const SpreadSpec& spec, std::size_t constraint);
  void extend(List& list, std::size_t wanted, const CurrentJob& job, const SpreadSpec& spec,
              std::size_t constraint);

  Topology& topology_;
  EmptyPool& empty_pool_;
  StepAllowances& allowances_;
  /// By queue, variant and constraint.
  boost::unordered_flat_map<std::tuple<std::uint32_t, match::VariantId, std::size_t>, List*> by_job_;
  match::KeyMap<std::unique_ptr<List>> by_likeness_;
};

}  // namespace parley::cycle
