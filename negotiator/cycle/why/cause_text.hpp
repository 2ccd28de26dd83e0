#pragma once

#include <string>
#include <vector>

#include "negotiator/cycle/why/causes.hpp"

namespace parley::cycle {

[[nodiscard]] inline bool is_request(const classad::Name& name) {
  return ascii::istarts_with(name.spelling(), "Request");
}

/// The attribute of the ad that `name` may be a slip of the pen for.
[[nodiscard]] std::optional<std::string> likely_meant(const classad::Name& name, const classad::Ad& ad);

/// The attributes that a cause reads, each once.
struct AttributesRead {
  std::vector<classad::Name> of_job;
  std::vector<classad::Name> of_slot;  ///< For a clause of RequireGPUs, those of its devices.
};

/// A bare name that neither ad has is taken for a slot's, unless a slot asks for it and none of `pool` has
/// it.
[[nodiscard]] AttributesRead attributes_read(const Cause& cause, JobProbe& probe, const match::Slot& slot,
                                             const SlotList& pool);

/// The values that the slot has for one of those, as literals: one, or one for each of its GPUs.
[[nodiscard]] std::vector<std::string> slot_values(const Cause& cause, const classad::Name& name,
                                                   JobProbe& probe, const match::Slot& slot);

/// The condition that was not met.
[[nodiscard]] std::string text_of(const Cause& cause, JobProbe& probe);
[[nodiscard]] std::string text_of(const classad::Expr& expr);

/// "the job has no ProjectName, and the slots have Memory from 512 to 2,048", of the slots that it rules out.
[[nodiscard]] std::string facts_of(const Cause& cause, const AttributesRead& read, JobProbe& probe,
                                   const SlotList& slots);

}  // namespace parley::cycle
