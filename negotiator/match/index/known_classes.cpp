#include "negotiator/match/index/known_classes.hpp"

#include <algorithm>

namespace parley::match {

KnownClasses::Latest& KnownClasses::latest_of(AutoclusterId autocluster) {
  if (autocluster >= by_autocluster_.size()) by_autocluster_.resize(autocluster + 1);
  return by_autocluster_[autocluster];
}

KnownClass* KnownClasses::find(const Key& identity) {
  const auto found = classes_.find(identity);
  if (found == classes_.end()) return nullptr;
  found->second->is_lone = false;
  return found->second.get();
}

KnownClass& KnownClasses::add(const Key& identity, RequestClass plan, const SlotQuery& request) {
  const bool is_lone = seen_.insert(KeyHash{}(identity)).second && request.is_alone;
  if (is_lone) {
    if (newcomers_.size() == context_.limits.lone_classes) {
      drop_if_lone(newcomers_.front());
      newcomers_.pop_front();
    }
    newcomers_.push_back({identity, request.autocluster});
  }
  plan.prepare();
  const std::size_t bytes = (plan.segments.size() * sizeof(SegmentPlan)) +
                            (plan.families.size() * sizeof(FamilyPlan)) +
                            (std::ranges::distance(plan.conjunctions) * sizeof(Conjunction)) +
                            (identity.size() * sizeof(Key::value_type));
  context_.cached_bytes += bytes;
  auto known = std::make_unique<KnownClass>(KnownClass{std::move(plan), ++classes_made_, bytes, is_lone});
  return *(classes_[identity] = std::move(known));
}

void KnownClasses::drop_if_lone(const Newcomer& newcomer) {
  const auto found = classes_.find(newcomer.identity);
  KnownClass& known = *found->second;
  if (!known.is_lone) return;
  ++context_.statistics.lone_classes_dropped;
  for (auto& [key, search] : known.searches) std::erase(open_searches_, &search);
  if (Latest& latest = latest_of(newcomer.autocluster); latest.known == &known) latest.known = nullptr;
  context_.cached_bytes -= known.bytes;
  classes_.erase(found);
}

Search& KnownClasses::resume(KnownClass& known, WantedKinds kinds, const SlotQuery& request) {
  const SearchKey key{request.grantee, request.schedd, request.screens, kinds};
  const auto [entry, fresh] = known.searches.try_emplace(key, shared_, known.plan, kinds);
  Search& search = entry->second;
  if (fresh || std::ranges::find(open_searches_, &search) == open_searches_.end()) {
    open_searches_.push_front(&search);
    if (open_searches_.size() > context_.limits.open_searches) {
      ++context_.statistics.searches_closed;
      open_searches_.back()->close();
      open_searches_.pop_back();
    }
  }
  search.resume(request);
  return search;
}

}  // namespace parley::match
