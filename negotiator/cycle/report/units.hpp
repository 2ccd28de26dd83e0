#pragma once

#include <string_view>

// Resources are named in lower case.
namespace parley::cycle {

struct Unit {
  std::string_view name;
  double size;  ///< How many of it make the ads' own unit.
};

[[nodiscard]] constexpr Unit base_unit(std::string_view resource) {
  if (resource == "cpus") return {"cores", 1};
  if (resource == "memory") return {"bytes", 1 << 20};
  if (resource == "disk") return {"bytes", 1 << 10};
  return {"count", 1};
}

/// For tables. Its name follows that of the resource.
[[nodiscard]] constexpr Unit readable_unit(std::string_view resource) {
  const Unit base = base_unit(resource);
  return base.name == "bytes" ? Unit{", GB", base.size / (1 << 30)} : Unit{"", 1};
}

}  // namespace parley::cycle
