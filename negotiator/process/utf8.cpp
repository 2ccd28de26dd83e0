#include "negotiator/process/utf8.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace parley {

std::string as_utf8(std::string_view bytes) {
  if (std::ranges::all_of(bytes, [](unsigned char byte) { return byte < 0x80; })) return std::string{bytes};
  using Json = nlohmann::json;
  return Json::parse(Json(bytes).dump(-1, ' ', false, Json::error_handler_t::replace));
}

}  // namespace parley
