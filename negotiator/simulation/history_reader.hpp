#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "negotiator/ads/job_ad.hpp"
#include "negotiator/simulation/job_kinds.hpp"
#include "negotiator/simulation/remarks.hpp"

namespace parley::simulation {

struct History {
  Workload workload;
  std::vector<Stay> stays;  ///< What really happened, as far as the ads tell.
  Remarks remarks;
};

/// Turns the ads of `condor_history -long` into a workload. The result does not depend on their order.
class HistoryReader {
 public:
  /// The first model weighs the jobs whose ads do not say what their slots weighed.
  HistoryReader(const Machines& machines, std::span<const Model> models, classad::ExprPool& expressions);

  /// Takes a file or a part of one, which may end after the call. Throws InputError.
  void add(const classad::AdFile& part);
  /// The result borrows from this object. Throws InputError, about `source`, if there is nothing to replay.
  [[nodiscard]] History finish(const std::string& source);

 private:
  struct Entry {
    Job job;
    std::size_t restarts = 0;
    std::optional<Stay> last_stay{};
    std::int64_t first_start = 0;
    std::int64_t earlier_seconds = 0;  ///< Of the stays before the last.
    std::vector<Cause> assumptions{};
  };

  void add_job(const classad::Ad& ad, const Place& place);
  [[nodiscard]] Job identify(const JobAd& ad, const Place& place);
  /// The result lasts until the next call.
  [[nodiscard]] classad::Ad as_submitted(const classad::Ad& ad, Entry& entry);
  void note_stays(const JobAd& ad, Entry& entry);

  const Model& present_;
  JobKinds kinds_;
  classad::Evaluator evaluator_;
  classad::Arena arena_;
  classad::Arena scratch_;
  // Layers for as_submitted().
  classad::Ad unstarted_;
  classad::Ad first_sizes_;
  classad::Ad usual_requests_;
  /// Such as RequestMemory and MemoryProvisioned.
  std::vector<std::pair<classad::Name, classad::Name>> provisions_;
  std::map<std::pair<std::string, std::string>, QueueIndex> queue_indexes_;
  std::vector<Entry> entries_;
  History history_;
};

}  // namespace parley::simulation
