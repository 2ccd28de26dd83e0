#include "negotiator/html/link.hpp"

#include <boost/url/encode.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>
#include <utility>

namespace parley::web {

Link Link::with(const std::string& name, std::string_view value) const {
  Link changed = *this;
  changed.query[name] = value;
  if (value.empty()) changed.query.erase(name);
  return changed;
}

std::string Link::url() const {
  const auto encoded = [](const std::string& text) {
    return boost::urls::encode(text, boost::urls::unreserved_chars);
  };
  std::string text = route;
  char separator = '?';
  for (const auto& [name, value] : query)
    text += fmt::format("{}{}={}", std::exchange(separator, '&'), encoded(name), encoded(value));
  return fragment.empty() ? text : text + "#" + fragment;
}

}  // namespace parley::web
