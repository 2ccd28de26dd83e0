#include "classad/user_maps.hpp"

#include <utility>

#include <fmt/core.h>

namespace parley::classad {

void UserMaps::add(std::string_view name, std::string_view map_text, const Place& start) {
  MapFile map;
  const std::vector<std::string_view> lines = MapFile::lines_of(map_text);
  for (std::size_t number = 0; number < lines.size(); ++number) {
    try {
      if (MapFile::included_by(lines[number])) throw InputError{{}, "@include is not supported"};
      map.add_line(lines[number], MapFile::Keys::literal);
    } catch (const InputError& error) {
      throw InputError{Diagnostic{.place = {start.file, start.line == 0 ? 0 : start.line + number},
                                  .message = fmt::format("user map {}: {}", name, error.diagnostic().message),
                                  .fix = error.diagnostic().fix}};
    }
  }
  maps_.insert_or_assign(std::string{name}, std::move(map));
}

UserMaps::Answer UserMaps::look_up(std::string_view name, std::string_view key) const {
  const std::size_t dot = name.find('.');
  const auto map = maps_.find(name.substr(0, dot));
  if (map == maps_.end()) return {};
  return map->second.look_up(dot == std::string_view::npos ? "*" : name.substr(dot + 1), key);
}

}  // namespace parley::classad
