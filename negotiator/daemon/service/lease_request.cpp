#include "negotiator/daemon/service/lease_request.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "accounting/ledger/leases.hpp"
#include "negotiator/ads/ad_reader.hpp"
#include "negotiator/daemon/service/request_ad.hpp"

namespace parley::daemon {
namespace {

template <typename Value>
Value required(const std::optional<Value>& value, std::string_view name, std::string_view wanted) {
  if (!value) throw InputError{{}, fmt::format("the request needs {} as its {}", wanted, name)};
  return *value;
}

}  // namespace

accounting::LeaseEdit read_lease_request(accounting::Leased setting, std::span<const std::string> lines,
                                         std::int64_t now) {
  pool::LineCache cache;
  classad::Arena arena;
  pool::AdReceiver receiver{cache, arena};
  const classad::Ad request = parse_request_ad(receiver, lines, "request").ad;
  classad::Evaluator evaluator{{.now = now}};
  const AdReader ad{request, evaluator};
  const auto text = [&](std::string_view name) {
    return std::string{required(ad.text(classad::Name{name}), name, "a string")};
  };
  const auto integer = [&](std::string_view name) {
    return required(ad.integer(classad::Name{name}), name, "a whole number");
  };

  accounting::LeaseEdit edit{.setting = setting, .name = text("Submitter"), .now = now};
  const std::string action = ascii::lower(text("Action"));
  if (action == "cancel") return edit;
  if (action != "set") throw InputError{{}, "the request's Action must be set or cancel"};
  edit.until = now + std::min(integer("Duration"), INT64_MAX - now);
  const std::string_view name = names_of(setting).value;
  if (setting == accounting::Leased::factor) {
    edit.value = required(ad.number(classad::Name{name}), name, "a number");
  } else {
    edit.value = integer(name);
  }
  return edit;
}

}  // namespace parley::daemon
