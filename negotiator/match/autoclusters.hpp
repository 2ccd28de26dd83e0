#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "negotiator/match/dependencies.hpp"
#include "negotiator/match/dictionary.hpp"
#include "negotiator/match/rules.hpp"

namespace parley::match {

using AutoclusterId = std::uint32_t;

/// Jobs that have the same definition of every attribute that matching can read.
struct Autocluster {
  /// Those of the attributes that matching reads which the negotiator adds to a request.
  std::vector<Name> added_names;
  /// Some expression computes a name, as eval() does, so the jobs may still differ in that attribute.
  bool has_computed_names = false;
  bool reads_usage = false;
};

/// Sorts jobs into autoclusters.
class Autoclusters {
 public:
  /// `added` holds the names that the negotiator lays over each job; `extra` is what the cycle reads of jobs
  /// for purposes other than matching.
  Autoclusters(std::span<const Slot> slots, const Rules& rules, const classad::Layout& added,
               const Mentions& extra, Dependencies& dependencies);

  /// The job must be an ad of one layer, whose layout the Dependencies know. This is quickest when the job is
  /// like the one before.
  [[nodiscard]] AutoclusterId of(const Ad& job);

  [[nodiscard]] const Autocluster& operator[](AutoclusterId id) const { return clusters_[id]; }
  [[nodiscard]] std::size_t size() const { return clusters_.size(); }

 private:
  [[nodiscard]] bool like_previous(const Ad& job) const;

  Dependencies* dependencies_;
  const classad::Layout* added_;
  Mentions roots_;  ///< The job attributes that matching reads directly, as a slot would name them.
  Dictionary dictionary_;
  KeyMap<AutoclusterId> ids_;
  std::vector<Autocluster> clusters_;

  Ad previous_;
  std::vector<std::uint32_t> previous_positions_;
  std::optional<AutoclusterId> previous_id_;
};

/// Appends to `key` the definitions that `reach` found in the job, or all of the job's definitions if an
/// expression reads a whole ad.
void append_definitions(Key& key, const Reach& reach, const Ad& job, Dictionary& dictionary);

}  // namespace parley::match
