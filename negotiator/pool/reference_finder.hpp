#pragma once

#include <set>
#include <string>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include "classad/ad.hpp"
#include "negotiator/match/mentions.hpp"

namespace parley::pool {

using Names = std::set<std::string, ascii::ILess>;

/// Collects the names that expressions written in slots may seek in a job.
class ReferenceFinder {
 public:
  /// Bare names that are among `of_slots` count as the slot's, even if it lacks them.
  void add(const classad::Expr& expr, const classad::Ad& slot, const Names* of_slots = nullptr) {
    if (expr.constant) return;
    const auto [entry, fresh] = unsettled_.try_emplace(&expr);
    if (fresh) {
      match::Mentions mentions = match::mentions_of(expr);
      entry->second = std::move(mentions.names);
      traits |= mentions.traits;
    }
    std::erase_if(entry->second, [&](const match::Mention& mention) {
      if (mention.where == match::Where::own) return true;
      if (mention.where != match::Where::other && slot.defines(mention.name)) return false;
      if (mention.where == match::Where::other || of_slots == nullptr ||
          !of_slots->contains(mention.name.spelling()))
        found.insert(mention.name);
      return true;
    });
  }

  boost::unordered_flat_set<classad::Name> found;
  match::Traits traits;

 private:
  /// Per expression, the bare names that every slot so far has defined itself.
  boost::unordered_flat_map<const classad::Expr*, std::vector<match::Mention>> unsettled_;
};

}  // namespace parley::pool
