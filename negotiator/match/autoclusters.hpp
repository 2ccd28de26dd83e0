#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "negotiator/match/dependencies.hpp"
#include "negotiator/match/dictionary.hpp"
#include "negotiator/match/rules.hpp"

namespace parley::match {

using AutoclusterId = std::uint32_t;

/// Jobs that agree, to the letter, on every attribute that matching can reach.
struct Autocluster {
  /// The attributes among those that the negotiator adds to a request.
  std::vector<Name> added_names;
  /// Names are computed somewhere, so its jobs may still differ in one of them.
  bool has_computed_names = false;
  bool reads_usage = false;
};

class Autoclusters {
 public:
  /// `added` holds the names that the negotiator lays over each job; `extra` is what the cycle reads of
  /// jobs besides.
  Autoclusters(std::span<const Slot> slots, const Rules& rules, const classad::Layout& added,
               const Mentions& extra, Dependencies& dependencies);

  /// Quick when the job is like the one before. It must be an ad of one layer.
  [[nodiscard]] AutoclusterId of(const Ad& job);

  [[nodiscard]] const Autocluster& operator[](AutoclusterId id) const { return clusters_[id]; }
  [[nodiscard]] std::size_t size() const { return clusters_.size(); }

 private:
  [[nodiscard]] bool like_previous(const Ad& job) const;

  Dependencies* dependencies_;
  const classad::Layout* added_;
  Mentions roots_;  ///< As if written in a slot.
  Dictionary dictionary_;
  KeyMap<AutoclusterId> ids_;
  std::vector<Autocluster> clusters_;

  Ad previous_;
  std::vector<std::uint32_t> previous_positions_;
  std::optional<AutoclusterId> previous_id_;
};

/// Appends to `key` the definitions that `reach` found in the job; all of them if an ad is read whole.
void append_definitions(Key& key, const Reach& reach, const Ad& job, Dictionary& dictionary);

}  // namespace parley::match
