#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>

#include <boost/unordered/unordered_flat_set.hpp>

#include "negotiator/match/index/search.hpp"

namespace parley::match {

/// What tells the searches of one class apart.
struct SearchKey {
  std::optional<Grantee> grantee;
  std::optional<Schedd> schedd;
  Screens screens;
  WantedKinds kinds;

  friend bool operator<(const SearchKey& a, const SearchKey& b) {
    return std::tie(a.kinds.idle, a.kinds.priority, a.grantee, a.schedd, a.screens) <
           std::tie(b.kinds.idle, b.kinds.priority, b.grantee, b.schedd, b.screens);
  }
};

struct KnownClass {
  RequestClass plan;
  std::uint64_t number;
  std::size_t bytes;
  bool is_lone;  ///< No job is likely to ask for it again.
  std::map<SearchKey, Search> searches{};
  PartSet parts_run_out{};  ///< See Matcher::parts_hopeful(). No slot of these will ever match.

  /// Whether a search of all the slots has shown that none will ever match.
  [[nodiscard]] bool has_run_out() const {
    const auto widest = searches.find({});
    return widest != searches.end() && widest->second.has_run_out();
  }
};

/// The classes that requests have had, with their searches. In a pool where every job differs, keeping them
/// all would cost more than matching, so the class of a lone job is dropped soon after its search.
class KnownClasses {
 public:
  /// What is known of an autocluster's latest request.
  struct Latest {
    Key variables;  ///< What can differ between its requests.
    KnownClass* known = nullptr;
    bool matches_nothing = false;  ///< And never will, which stays known when the class is dropped.
  };

  KnownClasses(const Search::Shared& shared, std::uint64_t& classes_made)
      : shared_{shared}, context_{shared.context}, classes_made_{classes_made} {}

  [[nodiscard]] Latest& latest_of(AutoclusterId autocluster);
  /// Null if there is none. One that is found is kept from then on.
  [[nodiscard]] KnownClass* find(const Key& identity);
  KnownClass& add(const Key& identity, RequestClass plan, const SlotQuery& request);
  /// How many were told apart, the dropped ones included.
  [[nodiscard]] std::size_t count() const { return seen_.size(); }

  /// The search, which has taken in the changes to slots.
  Search& resume(KnownClass& known, WantedKinds kinds, const SlotQuery& request);

 private:
  struct Newcomer {
    Key identity;
    AutoclusterId autocluster = 0;
  };

  void drop_if_lone(const Newcomer& newcomer);

  const Search::Shared& shared_;
  CacheContext& context_;
  std::uint64_t& classes_made_;
  KeyMap<std::unique_ptr<KnownClass>> classes_;
  boost::unordered_flat_set<std::size_t> seen_;  ///< Hashes of identities. They decide only what is kept.
  std::vector<Latest> by_autocluster_;
  std::deque<Newcomer> newcomers_;
  std::deque<Search*> open_searches_;
};

}  // namespace parley::match
