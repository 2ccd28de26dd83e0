#pragma once

#include <cstdint>
#include <functional>

#include "negotiator/pool/live/significant_attributes.hpp"

namespace parley::pool {

/// Gathers names from slots that are kept between cycles, and looks at each ad only once.
class SlotSurvey {
 public:
  using Finder = std::function<Names(const LiveSlots&)>;

  /// All that `find` has given for any slot since the slots were last all new.
  const Names& update(const LiveSlots& slots, const Finder& find);

 private:
  Names names_;
  std::uint64_t last_arrival_ = 0;
};

}  // namespace parley::pool
