#pragma once

#include <vector>

#include "negotiator/cycle/model/explanation.hpp"
#include "negotiator/cycle/why/causes.hpp"

namespace parley::cycle {

/// Changes to one attribute of the job that might remove the cause on that slot, the most natural first. None
/// changes who the job is, or what it requests.
[[nodiscard]] std::vector<Change> attribute_edits(const Cause& cause, JobProbe& probe,
                                                  const classad::Ad& variant, const match::Slot& slot,
                                                  const SlotList& pool);

/// The attribute's value, if it is written as an integer of ordinary size.
[[nodiscard]] std::optional<std::int64_t> literal_integer(const classad::Ad& job, std::string_view attribute);

[[nodiscard]] Change removal_of(std::string_view attribute);

}  // namespace parley::cycle
