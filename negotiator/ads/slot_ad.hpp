#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "classad/ascii.hpp"
#include "negotiator/ads/ad_reader.hpp"
#include "negotiator/ads/attributes.hpp"

namespace parley {

/// What a slot's ad says. A text is valid until the evaluator's next use.
class SlotAd {
 public:
  SlotAd(const classad::Ad& ad, classad::Evaluator& evaluator) : reader_{ad, evaluator} {}

  [[nodiscard]] classad::Value value(const attr::OfSlot& name) const { return reader_.value(name); }
  [[nodiscard]] bool holds(const attr::OfSlot& name) const { return reader_.holds(name); }
  [[nodiscard]] std::optional<double> number(const attr::OfSlot& name) const { return reader_.number(name); }
  [[nodiscard]] std::optional<std::int64_t> integer(const attr::OfSlot& name) const {
    return reader_.integer(name);
  }
  [[nodiscard]] std::optional<std::string_view> text(const attr::OfSlot& name) const {
    return reader_.text(name);
  }
  [[nodiscard]] bool passes(const classad::Expr* constraint) const { return reader_.passes(constraint); }

  [[nodiscard]] std::string_view name() const { return text(attr::kName).value_or(""); }
  [[nodiscard]] bool is_partitionable() const { return holds(attr::kPartitionableSlot); }
  [[nodiscard]] bool is_dynamic() const { return holds(attr::kDynamicSlot); }

  [[nodiscard]] bool is_in_state(std::string_view state) const {
    return ascii::iequals(text(attr::kState).value_or(""), state);
  }

  [[nodiscard]] bool is_offline() const { return holds(attr::kOffline); }
  [[nodiscard]] bool is_draining() const { return holds(attr::kDraining) || is_in_state("Drained"); }

  /// A slot that is being preempted is still its holder's.
  [[nodiscard]] bool is_claimed() const { return is_in_state("Claimed") || is_in_state("Preempting"); }

  /// is_claimed() as an expression, for a collector to evaluate.
  static constexpr std::string_view kIsClaimed = R"((State == "Claimed" || State == "Preempting"))";

  /// The submitter whose claim it is.
  [[nodiscard]] std::optional<std::string_view> holder() const {
    return reader_.first_text({attr::kAccountingGroup, attr::kRemoteUser});
  }

  /// The submitter that gets the slot once the holder has left.
  [[nodiscard]] std::optional<std::string_view> successor() const {
    return reader_.first_text({attr::kPreemptingAccountingGroup, attr::kPreemptingUser});
  }

  /// The seconds for which the claim's job has run; 0 if the ad does not tell.
  [[nodiscard]] double seconds_run(std::int64_t now) const {
    const auto start = number(attr::kJobStart);
    return start > 0 ? std::max(0.0, static_cast<double>(now) - *start) : 0;
  }

  /// Whether the ad has a holder or a successor, found without evaluating anything.
  [[nodiscard]] static bool names_a_claim(const classad::Ad& ad) {
    return ad.defines(attr::kRemoteUser) || ad.defines(attr::kAccountingGroup) ||
           ad.defines(attr::kPreemptingUser);
  }

  /// The attributes that a slot loses with its claim.
  static constexpr std::array<classad::Name, 8> kOfClaim{attr::kAccountingGroup,
                                                         attr::kRemoteUser,
                                                         classad::Name{"RemoteOwner"},
                                                         attr::kPreemptingAccountingGroup,
                                                         attr::kPreemptingUser,
                                                         attr::kConcurrencyLimits,
                                                         attr::kPreemptingConcurrencyLimits,
                                                         attr::kRetirementTimeRemaining};

 private:
  AdReader reader_;
};

/// "slot1@node7" for "slot1_3@node7"; empty for a name that is no dynamic slot's.
[[nodiscard]] inline std::string parent_name(std::string_view slot_name) {
  const std::size_t host = std::min(slot_name.find('@'), slot_name.size());
  const std::size_t suffix = slot_name.rfind('_', host);
  return suffix == std::string_view::npos
             ? ""
             : std::string{slot_name.substr(0, suffix)}.append(slot_name.substr(host));
}

}  // namespace parley
