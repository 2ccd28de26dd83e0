#include "negotiator/pool/query/running_knobs.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "config/deciding_knobs.hpp"
#include "config/knobs.hpp"
#include "config/partitions.hpp"
#include "negotiator/cedar/wire/channel.hpp"
#include "negotiator/cedar/wire/commands.hpp"
#include "negotiator/pool/client/collector.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::pool {
namespace {

using config::Configuration;
using Texts = std::vector<std::string>;

/// An ignored knob by which condor_negotiator can be told to do what Parley does not.
const config::Knob* find_ignored_switch(std::string_view name) {
  const config::Knob* knob = config::find_named_knob(name);
  return knob != nullptr && !knob->acts_as.empty() && knob->acts_as == knob->default_value ? knob : nullptr;
}

/// A configuration may be ready for parleyd while condor_negotiator still runs, which knows no such knob.
bool matters_to_htcondor(std::string_view name) {
  return find_ignored_switch(name) != nullptr ||
         (config::is_deciding_knob(name) && !ascii::istarts_with(name, "PARLEY_"));
}

class KnobFetcher {
 public:
  KnobFetcher(Loop& loop, cedar::Client& client, cedar::Call negotiator)
      : loop_{loop}, client_{client}, call_{std::move(negotiator)} {}

  config::KnobValues run() && {
    loop_.run(ask_for_all());
    ask_for_each();
    if (is_htcondor_) {
      wanted_ = match_macros();
      ask_for_each();
    }
    const Texts macros = match_macros();
    const Configuration all = Configuration{}.with_values(values_, "");
    std::erase_if(values_, [&](const auto& entry) {
      if (const auto knob = config::knob_of_partition(entry.first, all))
        return !config::may_differ_by_partition(*knob);
      const auto is_it = [&](const std::string& macro) { return ascii::iequals(macro, entry.first); };
      return !config::is_deciding_knob(entry.first) && find_ignored_switch(entry.first) == nullptr &&
             std::ranges::none_of(macros, is_it);
    });
    return std::move(values_);
  }

 private:
  /// All the strings of the reply; at least one.
  cedar::Task<Texts> ask(int command, std::string question) {
    constexpr std::size_t kMaxBytes = std::size_t{64} << 20;
    cedar::Call call = call_;
    call.command = command;
    cedar::Stream stream = co_await client_.start_command(call);
    stream.set_read_allowance(kMaxBytes);
    stream.set_deadline(deadline_);
    stream.put_string(question);
    co_await stream.exchange();
    Texts reply{stream.channel().get_string()};
    while (!stream.channel().at_end()) reply.push_back(stream.channel().get_string());
    co_return reply;
  }

  /// Gets parleyd's values, or else the names to ask condor_negotiator for.
  cedar::Task<> ask_for_all() {
    const Texts all = co_await ask(cedar::command::kConfigVal, std::string{kAllDecidingKnobs});
    is_htcondor_ = all.front() != std::to_string(all.size() / 2);
    if (!is_htcondor_) {
      for (std::size_t i = 2; i < all.size(); i += 2) values_.emplace(all[i - 1], all[i]);
      co_return;
    }
    const Texts names = co_await ask(cedar::command::kConfigValInDetail, "?names");
    std::set<std::string, ascii::ILess> wanted;
    for (const std::string& name : names) {
      // What comes before a dot may be a prefix that applies to this negotiator.
      for (const std::string& each : {name, name.substr(name.find('.') + 1)}) {
        if (matters_to_htcondor(each)) wanted.insert(each);
      }
    }
    if (wanted.empty()) throw cedar::Error{"it does not list its knobs"};
    wanted_.assign(wanted.begin(), wanted.end());
  }

  void ask_for_each() {
    constexpr std::size_t kAtOnce = 4;
    std::vector<cedar::Task<>> tasks;
    for (std::size_t i = 0; i < std::min(kAtOnce, wanted_.size()); ++i) tasks.push_back(ask_for_wanted());
    loop_.run_together(std::move(tasks));
  }

  cedar::Task<> ask_for_wanted() {
    while (!wanted_.empty()) {
      const std::string name = std::move(wanted_.back());
      wanted_.pop_back();
      const Texts reply = co_await ask(cedar::command::kConfigValInDetail, name);
      note_value(name, reply);
    }
  }

  void note_value(const std::string& name, const Texts& reply) {
    enum Part : std::uint8_t { kValue, kAssignment, kPlace };
    if (reply.size() <= kPlace) return;  // It is not defined.
    // Some knobs of other daemons are named like concurrency limits.
    const bool is_built_in =
        reply[kPlace].starts_with("<Default>") || reply[kPlace].starts_with("<Detected>");
    const config::Knob* knob = config::find_knob(name);
    if (!is_built_in || knob == nullptr || config::find_named_knob(name) != nullptr)
      values_.emplace(name, reply[kValue]);
  }

  [[nodiscard]] Texts match_macros() const {
    const auto listed = values_.find("NEGOTIATOR_MATCH_EXPRS");
    return listed != values_.end() ? config::match_macros(listed->second) : Texts{};
  }

  Loop& loop_;
  cedar::Client& client_;
  cedar::Call call_;
  std::chrono::steady_clock::time_point deadline_ =
      std::chrono::steady_clock::now() + (call_.timeout * kTimeoutsPerReply);
  bool is_htcondor_ = false;
  Texts wanted_;
  config::KnobValues values_;
};

}  // namespace

RunningKnobs fetch_running_knobs(Loop& loop, cedar::Client& client, const cedar::Call& negotiator,
                                 const std::string& name) {
  config::KnobValues values = KnobFetcher{loop, client, negotiator}.run();
  const std::string source = "negotiator " + name;
  const Configuration defaults;
  const Configuration all = defaults.with_values(values, source);
  std::erase_if(values, [&](const auto& entry) {
    return !config::knob_of_partition(entry.first, all) && has_same_value(entry.first, all, defaults);
  });

  RunningKnobs running{.negotiator = name};
  for (const auto& [knob, value] : values) {
    if (const config::Knob* ignored = find_ignored_switch(knob)) {
      running.warnings.push_back(fmt::format("{} has {} = {}, but the answer does not go by that. {}", source,
                                             knob, printable_excerpt(value), ignored->why_ignored));
    }
  }
  std::erase_if(values, [](const auto& entry) { return find_ignored_switch(entry.first) != nullptr; });
  running.configuration = defaults.with_values(values, source);
  return running;
}

}  // namespace parley::pool
