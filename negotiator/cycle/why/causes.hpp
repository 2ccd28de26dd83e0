#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "negotiator/cycle/why/job_probe.hpp"

namespace parley::cycle {

/// A condition, and what it would have to be for the job and the slot to match.
struct Term {
  const classad::Expr* expr = nullptr;
  match::Side written_in = match::Side::job;
  bool must_hold = true;

  friend auto operator<=>(const Term&, const Term&) = default;
};

/// The smallest part of either side's Requirements that keeps a job off a slot.
struct Cause {
  enum class Kind : std::uint8_t {
    clause,
    device,    ///< A clause of RequireGPUs that too few of the slot's GPUs pass.
    shortage,  ///< The slot has less of `resource` than the job would take.
  };

  Kind kind = Kind::clause;
  Term term{};
  /// The condition of a `?:` or ifThenElse() that led there. It is as `must_hold` says.
  Term since{};
  std::string_view within{};  ///< The attribute that holds the term.
  /// Its place among clauses_of() the job; nothing if it comes from the slot's Requirements.
  std::optional<std::size_t> job_clause{};
  std::size_t resource = 0;

  friend auto operator<=>(const Cause&, const Cause&) = default;
};

/// What keeps this variant of the job off the slot: the job's clauses in order, then the slot's, up to 32 of
/// each.
[[nodiscard]] std::vector<Cause> causes_of(JobProbe& probe, const match::Slot& slot,
                                           const classad::Ad& variant);

/// The parts of `whole` that are joined by `op`, from left to right.
[[nodiscard]] std::vector<const classad::Expr*> operands_of(const classad::Expr& whole, classad::Op op);

}  // namespace parley::cycle
