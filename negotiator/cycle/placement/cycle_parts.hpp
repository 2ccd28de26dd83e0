#pragma once

#include "negotiator/cycle/placement/placer.hpp"

namespace parley::cycle {

/// Owns the parts that matching in one pool takes: the real pool, or the empty one. Each is built from those
/// above it. Code that makes matches is handed only the parts that it needs.
struct CycleParts {
  /// Throws InputError if an ad's text, parsed only now, is bad.
  CycleParts(const CycleInputs& given, match::MatcherFactory make_matcher);
  CycleParts(const CycleParts&) = delete;
  CycleParts& operator=(const CycleParts&) = delete;

  /// For an index of some of its slots.
  [[nodiscard]] match::MatcherInputs matcher_inputs(MatchableSlots::Slots some);

  CycleInputs inputs;
  Warnings warnings;
  PoolResources resources;
  UsageTracker usage;
  classad::Evaluator evaluator;
  StepAllowances allowances;
  SlotTable table;
  QuotaLimits limits;
  MatchableSlots slots;
  Demand demand;
  Placer placer;
};

}  // namespace parley::cycle
