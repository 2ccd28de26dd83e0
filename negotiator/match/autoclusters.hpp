#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "negotiator/match/dependencies.hpp"
#include "negotiator/match/dictionary.hpp"
#include "negotiator/match/excerpts.hpp"
#include "negotiator/match/rules.hpp"

namespace parley::match {

using AutoclusterId = std::uint32_t;
/// Jobs that have the same definition of every attribute that matching can read. A schedd asks for such jobs
/// together.
using VariantId = std::uint32_t;

/// Jobs that matching cannot tell apart. That is one variant, and any that follow it and differ only outside
/// the excerpts that are read. So a slot that takes the schedd's name from GlobalJobId splits no cluster.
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
  /// The jobs may be matched under any of `all_rules`. `added` holds the names that the negotiator lays over
  /// each job; `extra` is what the cycle reads of jobs for purposes other than matching. Without an
  /// `environment`, each variant is an autocluster.
  Autoclusters(std::span<const Slot> slots, std::span<const Rules> all_rules, const classad::Layout& added,
               const Mentions& extra, Dependencies& dependencies,
               const std::optional<classad::Environment>& environment = std::nullopt);

  struct Sorted {
    AutoclusterId autocluster;
    VariantId variant;
  };

  /// The job must be an ad of one layer, whose layout the Dependencies know. This is quickest when the job is
  /// like the one before.
  [[nodiscard]] Sorted sort(const Ad& job);
  [[nodiscard]] AutoclusterId of(const Ad& job) { return sort(job).autocluster; }

  [[nodiscard]] const Autocluster& operator[](AutoclusterId id) const { return clusters_[id]; }
  [[nodiscard]] std::size_t size() const { return clusters_.size(); }
  [[nodiscard]] std::size_t variants() const { return ids_.size(); }

 private:
  /// The job before, and what matching reads of it.
  struct Previous {
    Ad ad;
    Sorted sorted;
    Reach reach;                             ///< Its constants may be those of an earlier job.
    std::vector<std::uint32_t> positions{};  ///< Of the definitions in `key_`.
  };

  [[nodiscard]] bool is_same_variant(const Ad& job) const;
  [[nodiscard]] bool join_previous(const Ad& job);
  [[nodiscard]] bool differs_unseen(const Ad& job, std::uint32_t position);
  [[nodiscard]] const std::optional<Excerpts>& excerpts_at(std::uint32_t position);
  void rekey(std::size_t place, const Ad& job);
  [[nodiscard]] bool differs_in_constants(const Ad& job) const;
  [[nodiscard]] Sorted next_ids() const;
  void sort_like_previous(const Ad& job);
  void sort_afresh(const Ad& job);

  Dependencies* dependencies_;
  const classad::Layout* added_;
  Mentions direct_;  ///< What matching reads first, as a slot would name it.
  Mentions roots_;   ///< The job attributes that it reaches through the slots alone, named likewise.
  Dictionary dictionary_;
  KeyMap<Sorted> ids_;
  std::vector<Autocluster> clusters_;
  std::optional<Previous> previous_;
  Key key_;  ///< Of the previous job.

  std::optional<classad::Evaluator> evaluator_;  ///< For excerpts.
  /// By a job's layout, its expressions that matching reads, and a position.
  KeyMap<std::optional<Excerpts>> excerpts_;
  Key scratch_;
};

/// Appends to `key` the definitions that `reach` found in the job, or all of the job's definitions if an
/// expression reads a whole ad.
void append_definitions(Key& key, const Reach& reach, const Ad& job, Dictionary& dictionary);

}  // namespace parley::match
