#pragma once

#include <optional>

#include "classad/formats/ad_file.hpp"
#include "negotiator/ads/job_ad.hpp"
#include "negotiator/cycle/model/explanation.hpp"
#include "negotiator/cycle/model/job_id.hpp"
#include "negotiator/cycle/model/snapshot.hpp"

namespace parley::pool {

struct DumpedJob {
  cycle::JobId id;  ///< With its schedd, if the dump tells.
  std::int64_t status = 0;
  classad::Ad ad{};
  std::optional<cycle::JobPlace> idle{};  ///< In the snapshot.

  [[nodiscard]] bool is_idle() const { return status == JobAd::kIdle; }
};

/// `snapshot` is that of `jobs`. Throws NoSingleSubject unless exactly one schedd has such a job.
[[nodiscard]] DumpedJob find_in_dump(const cycle::JobId& id, const classad::AdFile& jobs,
                                     const cycle::Snapshot& snapshot);

}  // namespace parley::pool
