#pragma once

#include <optional>

#include "negotiator/ads/slot_ad.hpp"
#include "negotiator/cycle/model/cycle_settings.hpp"

namespace parley::cycle {

struct StatedWeight {
  std::optional<double> weight;  ///< It may be absurd. A slot without a usable one weighs 1.
  bool is_configured;            ///< SLOT_WEIGHT stands in for the slot's own SlotWeight.
};

[[nodiscard]] inline StatedWeight stated_weight(const classad::Ad& slot, const SharingSettings& settings,
                                                classad::Evaluator& evaluator) {
  auto weight = settings.force_slot_weight ? std::nullopt : SlotAd{slot, evaluator}.number(attr::kSlotWeight);
  const bool is_configured = !weight && settings.slot_weight != nullptr;
  if (is_configured) weight = evaluator.evaluate(*settings.slot_weight, slot).number();
  return {settings.weighted_slots ? weight : 1, is_configured};
}

}  // namespace parley::cycle
