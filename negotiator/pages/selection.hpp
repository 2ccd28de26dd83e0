#pragma once

#include <optional>
#include <string>

#include "negotiator/html/link.hpp"
#include "negotiator/pages/last_cycle.hpp"

namespace parley::web {

/// Throws Refusal if there is no such group.
[[nodiscard]] accounting::GroupId group_asked_for(const LastCycle& last, std::string_view name);

/// The part of the last cycle that a list shows. These parameters narrow it: reason, submitter, schedd,
/// cluster, partition, and group, which includes the subgroups unless `own` is set.
class Selection {
 public:
  /// Throws Refusal if there is no such group.
  Selection(const LastCycle& last, const Query& query);

  [[nodiscard]] bool has(const IdleRow& row) const;
  [[nodiscard]] bool has(const cycle::Report::Match& match) const;
  [[nodiscard]] bool has(accounting::GroupId group) const;

  [[nodiscard]] bool is_everything() const { return query_.empty(); }
  /// To another list of the same part.
  [[nodiscard]] Link link(std::string route) const { return {std::move(route), query_}; }
  /// A line that names the part; nothing if it is everything.
  [[nodiscard]] Html description() const;

 private:
  [[nodiscard]] bool allows(const char* parameter, std::string_view value) const;
  [[nodiscard]] bool waits_for_partition(const cycle::Rejection& rejection) const;

  const LastCycle& last_;
  Query query_;
  accounting::GroupId group_ = accounting::kRoot;
};

}  // namespace parley::web
