#pragma once

#include <string>
#include <vector>

#include "negotiator/cycle/answers/job_answer.hpp"

// The words of an answer, which the command lays out for a terminal and the status page as HTML.
namespace parley::cycle {

struct Bullets {
  std::string heading;
  std::vector<std::string> items;  ///< A list without any is not shown.
};

/// A figure with a word before it, and the rest of the sentence after it.
struct Step {
  std::string word;
  std::string value;
  std::string detail;
};

struct FunnelRow {
  std::size_t slots;
  std::string stage;
  std::string text;
  std::string facts;
};

/// In the order in which they are read.
struct JobWords {
  std::vector<std::string> sentences{};
  std::vector<Bullets> obstacles{};
  std::vector<FunnelRow> funnel{};  ///< It ends where no slot is left.
  std::vector<Bullets> advice{};
};

/// What has become of one resource, in the unit that `heading` names.
struct ResourceWords {
  std::string name;
  std::string heading;
  double total;
  double in_use;
  double just_matched;
  double idle;
  Bullets causes;
  std::vector<std::string> codes;  ///< One for each cause.
};

[[nodiscard]] JobWords job_words(const Answer& answer);
/// Those of a group, or of one of its partitions.
[[nodiscard]] std::vector<Step> group_steps(const Answer& answer);
/// Without its idle jobs.
[[nodiscard]] std::vector<Step> submitter_steps(const Answer& answer);
[[nodiscard]] std::vector<ResourceWords> pool_words(const Answer& answer);

/// Empty if the answer lacks it.
[[nodiscard]] std::string text_at(const Answer& object, const char* key);
/// The same for a list. An earlier parleyd sends fewer, and a pool without partitions has none of those.
[[nodiscard]] Answer list_at(const Answer& object, const char* key);

}  // namespace parley::cycle
