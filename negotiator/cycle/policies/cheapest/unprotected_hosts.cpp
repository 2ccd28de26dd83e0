#include "negotiator/cycle/policies/cheapest/unprotected_hosts.hpp"

#include <algorithm>
#include <map>

namespace parley::cycle {
namespace {

/// Which claims of one holder are protected. If one is, so are all larger ones, which spares most questions.
class Protection {
 public:
  Protection(const Amounts& request, const PlacementCheck& check) : request_{request}, check_{check} {}

  bool covers_claim(const Claim& claim) {
    if (too_much_ != nullptr && covers(claim.amounts, *too_much_)) return true;
    if (bearable_ != nullptr && covers(*bearable_, claim.amounts)) return false;
    const bool is_protected = !check_.may_displace(request_, {claim.source});
    (is_protected ? too_much_ : bearable_) = &claim.amounts;
    return is_protected;
  }

 private:
  const Amounts& request_;
  const PlacementCheck& check_;
  const Amounts* too_much_ = nullptr;
  const Amounts* bearable_ = nullptr;
};

}  // namespace

UnprotectedHosts::UnprotectedHosts(const Hosts& hosts, const SlotTable& table) : hosts_{hosts} {
  std::map<std::pair<SubmitterId, SubmitterId>, std::map<Amounts, Alike>> sorted;
  for (const match::Row row : hosts.rows()) {
    for (const Claim& claim : hosts[row].claims)
      sorted[{claim.occupant, table[claim.source].charged}][claim.amounts].push_back({row, claim});
  }
  for (auto& [holder, by_amounts] : sorted) {
    std::vector<Alike>& kinds = by_holder_.emplace_back();
    for (auto& [amounts, alike] : by_amounts) kinds.push_back(std::move(alike));
  }
}

// Claims that have been preempted still count, which can only keep a host too many.
std::vector<match::Mask> UnprotectedHosts::find(const LostWorkColumn& jobs,
                                                const PlacementCheck& check) const {
  const Amounts& request = jobs.requests().low;
  const std::size_t resources = request.size();
  std::vector<match::Mask> found(hosts_.blocks());
  std::vector<double> freed(found.size() * match::kBlockRows * resources);
  const bool any_by_rank = jobs.eligibility().prefers->any();
  for (const std::vector<Alike>& kinds : by_holder_) {
    Protection protection{request, check};
    // The largest claim comes first, since it often settles the others.
    static_cast<void>(protection.covers_claim(kinds.back().front().claim));
    for (const Alike& alike : kinds) {
      const bool is_protected = protection.covers_claim(alike.front().claim);
      if (is_protected && !any_by_rank) continue;
      for (const auto& [host, claim] : alike) {
        const auto kind = jobs.eligibility().kind(claim);
        if (!kind || (is_protected && kind != match::MatchKind::rank)) continue;
        found[match::block_of(host)] |= match::bit_of(host);
        for (std::size_t i = 0; i < resources; ++i) freed[(host.value() * resources) + i] += claim.amounts[i];
      }
    }
  }
  for (std::uint32_t block = 0; block < found.size(); ++block) {
    found[block] = match::rows_where(block, found[block] & jobs.possible(block), [&](match::Row host) {
      for (std::size_t i = 0; i < resources; ++i) {
        if (clearly_less(hosts_[host].free[i] + freed[(host.value() * resources) + i], request[i]))
          return false;
      }
      return true;
    });
  }
  return found;
}

}  // namespace parley::cycle
