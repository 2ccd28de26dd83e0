#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "negotiator/cycle/empty_pool/empty_pool.hpp"
#include "negotiator/cycle/explain/side_pool.hpp"
#include "negotiator/cycle/why/job_probe.hpp"

namespace parley::cycle {

/// Every slot as it would be without jobs, also those that are absent. A parent stands for its dynamic slots.
class Prospects {
 public:
  struct Absentees {
    std::unique_ptr<SidePool> pool;
    SlotList slots{};
  };

  Prospects(CycleParts& real, EmptyPool& empty_pool, match::MatcherFactory make_matcher);

  /// Those that are at the pool's disposal.
  [[nodiscard]] const SlotList& present() const { return present_; }
  /// By why they are absent.
  [[nodiscard]] const std::map<Reason, Absentees>& absent() const { return absent_; }
  /// Those that are absent, but take some jobs all the same, as they are.
  [[nodiscard]] const SlotList& half_open() const { return half_open_; }

  /// Its position in the real pool.
  [[nodiscard]] SlotPosition source_of(const match::Slot& slot) const { return sources_.at(&slot); }

 private:
  SlotList present_;
  SlotList half_open_;
  std::map<Reason, Absentees> absent_;
  boost::unordered_flat_map<const match::Slot*, SlotPosition> sources_;
};

/// The prospects of one job.
struct JobProspects {
  JobProspects(const Prospects& pool, JobProbe& probe);

  SlotList present;                                ///< With the half-open slots that take the job.
  SlotList suitable;                               ///< Those of `present` that it fits.
  std::map<Reason, SlotList> absent;               ///< Also those that are closed to the job's schedd.
  std::map<Reason, SlotList> suitable_but_absent;  ///< None is empty.
};

}  // namespace parley::cycle
