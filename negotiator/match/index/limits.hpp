#pragma once

#include <cstddef>
#include <cstdint>

namespace parley::match {

/// Bounds on what the index keeps. Past one of them it works harder for the same answers.
struct IndexLimits {
  /// Past this, all that was learnt about jobs is dropped, and is learnt again as needed.
  std::size_t cached_bytes = std::size_t{256} << 20;
  /// Searches that keep their heaps between requests. The oldest is closed to make room for another.
  std::size_t open_searches = 64;
  /// Classes that only one job has had. The oldest is dropped to make room for another.
  std::size_t lone_classes = 8;
  /// Distinct signatures in one column. Further slots are evaluated one by one.
  std::uint16_t signatures = 4095;
  /// Slots that would need a further family are indexed by their ranks only.
  std::size_t families = 24;
  /// With more shapes than this, the rare ones are merged.
  std::size_t shapes = 128;
  /// Analyses of earlier slots that are tried before a slot is analysed afresh.
  std::size_t recent_analyses = 4;
  /// Formulas of one expression that are tried before it is split afresh.
  std::size_t recent_formulas = 4;
};

/// How often the index met each of its limits, or took another path that small pools do not reach.
struct IndexStatistics {
  std::size_t resets_for_bytes = 0;
  std::size_t resets_for_computed_names = 0;
  std::size_t searches_closed = 0;
  std::size_t lone_classes_dropped = 0;
  std::size_t signatures_refused = 0;
  std::size_t families_refused = 0;
  std::size_t analyses_merged = 0;  ///< Their shapes were rare.
  std::size_t analyses_dropped = 0;
  std::size_t formulas_dropped = 0;
  std::size_t caches_outrun = 0;           ///< A cache had missed so many matches that it forgot all rows.
  std::size_t searches_outrun = 0;         ///< A search had missed so many carvings that it started again.
  std::size_t later_stretches_opened = 0;  ///< A search went beyond the first 1,024 slots of a shape.
};

}  // namespace parley::match
