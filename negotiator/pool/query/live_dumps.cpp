#include "negotiator/pool/query/live_dumps.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include <fmt/core.h>

#include "classad/formats/unreadable.hpp"
#include "classad/literal_text.hpp"
#include "negotiator/ads/ad_reader.hpp"
#include "negotiator/ads/attributes.hpp"
#include "negotiator/ads/submitter_ad.hpp"
#include "negotiator/cedar/wire/commands.hpp"
#include "negotiator/pool/client/conversation.hpp"
#include "negotiator/pool/query/job_query.hpp"
#include "negotiator/pool/query/negotiators.hpp"

namespace parley::pool {
namespace {

namespace command = cedar::command;
using classad::Name;
using Ads = std::vector<WireAd>;
using Addresses = std::map<std::string, std::string>;  ///< By the daemon's name.

constexpr std::size_t kMaxWarningsShown = 100;

class Fetcher {
 public:
  Fetcher(const config::Configuration& configuration, Jobs jobs)
      : own_{configuration},
        jobs_{jobs},
        pool_{configuration, cedar::read_security(configuration, cedar::Role::tool)} {}

  DumpTexts run(KnobSource source) && {
    pool_.loop.run(pool_.collectors.ask_any(std::bind_front(&Fetcher::ask_collector, this), pool_.warnings));
    std::map<std::string, Ads> queues;
    std::set<std::string_view> asked;
    std::vector<cedar::Task<>> tasks;
    tasks.push_back(ask_for_priorities());
    for (const auto& [name, address] : schedds_) {
      // A renamed schedd's old ad lingers.
      if (asked.insert(address).second) tasks.push_back(ask_schedd(name, address, queues[name]));
    }
    pool_.loop.run_together(std::move(tasks));

    DumpTexts texts;
    texts.configuration = configuration_from(source);
    append_long(texts.slots, by_name(slots_));
    for (const auto& [name, jobs] : queues) {
      append_long(texts.jobs, jobs);
      if (!jobs.empty() && granting_.contains(name)) texts.granting_schedds.push_back(name);
    }
    append_long(texts.priorities, by_name(accounts_));
    append_long(texts.submitters.emplace(), by_name(submitters_));
    pool_.warnings.insert(pool_.warnings.end(), alterations_.begin(), alterations_.end());
    if (const std::size_t count = pool_.warnings.size(); count > kMaxWarningsShown) {
      pool_.warnings.resize(kMaxWarningsShown);
      pool_.warnings.push_back(fmt::format("{} more warnings are not shown", count - kMaxWarningsShown));
    }
    texts.warnings = std::move(pool_.warnings);
    return texts;
  }

 private:
  cedar::Task<Ads> ask(cedar::Call daemon, int number, std::string_view type) {
    Ads ads;
    const Query query{number, type};
    const TakeAd take = [&ads](WireAd ad, const Secrets& /*secrets*/) { ads.push_back(ad); };
    co_await run_query(pool_.connection(), daemon, query, take);
    co_return ads;
  }

  cedar::Task<> ask_collector(cedar::Call collector) {
    collector_ = collector;
    slots_ = co_await ask(collector, command::kQuerySlots, "Machine");
    const Ads schedds = co_await ask(collector, command::kQuerySchedds, "Scheduler");
    submitters_ = co_await ask(collector, command::kQuerySubmitters, "Submitter");
    const Ads negotiators = co_await ask(collector, command::kQueryNegotiators, "Negotiator");
    schedds_ = addresses_in(schedds, attr::kName, attr::kMyAddress);
    // A schedd that flocks here may be known only through its submitters.
    schedds_.merge(addresses_in(submitters_, kScheddName, Name{"ScheddIpAddr"}));
    negotiators_ = addresses_in(negotiators, attr::kName, attr::kMyAddress);
    note_granting(schedds, attr::kName);
    note_granting(submitters_, kScheddName);
  }

  void note_granting(const Ads& ads, const Name& schedd_name) {
    for (const WireAd& wire : ads) {
      if (takes_grants({wire.ad, evaluator_})) granting_.insert(text(wire, schedd_name));
    }
  }

  cedar::Task<> ask_schedd(std::string name, std::string address, Ads& jobs) {
    const JobQuery query{.each_wait = collector_.timeout,
                         .in_all = collector_.timeout * kTimeoutsPerReply,
                         .of_history = jobs_ == Jobs::in_histories};
    const TakeJob take = [&jobs](const WireAd& job) { jobs.push_back(job); };
    const bool answered = co_await query_jobs(pool_.connection(), name, address, query, take);
    if (!answered) jobs.clear();
  }

  config::Configuration configuration_from(KnobSource source) {
    try {
      if (negotiator_) {
        // These come first, since the warnings may be cut short.
        std::vector<std::string> doubts;
        const RunningKnobs running =
            fetch_running_knobs(pool_.loop, pool_.client, *negotiator_, negotiator_name_);
        config::Configuration configuration = live_configuration(own_, running, source, doubts);
        pool_.warnings.insert(pool_.warnings.begin(), doubts.begin(), doubts.end());
        return configuration;
      }
    } catch (const cedar::Error& error) {
      failure_ = fmt::format("negotiator {}: {}", negotiator_name_, error.what());
    }
    pool_.warnings.insert(
        pool_.warnings.begin(),
        fmt::format("the negotiator's knobs are not known, so the answer rests on the quotas, limits "
                    "and policies in {}: {}",
                    source == KnobSource::negotiator ? "this machine's configuration"
                                                     : "the configuration that you named",
                    failure_));
    return own_;
  }

  cedar::Task<> ask_for_priorities() {
    const auto negotiators = negotiators_in_order(negotiators_, own_);
    for (const auto& [name, address] : negotiators) {
      try {
        const cedar::Call call{.address = cedar::Address::parse(address), .timeout = collector_.timeout};
        accounts_ = co_await ask(call, command::kQueryAccounting, "Accounting");
        negotiator_ = call;
        negotiator_name_ = name;
        if (negotiators_.size() > 1)
          pool_.warnings.push_back(
              fmt::format("of several negotiators, {} gave the priorities and the knobs", name));
        co_return;
      } catch (const cedar::Error& error) {
        failure_ = fmt::format("negotiator {}: {}", name, error.what());
      }
    }
    std::string failure = failure_;
    try {
      accounts_ = co_await ask(collector_, command::kQueryAccounting, "Accounting");
    } catch (const cedar::Error& error) {
      failure.append("; ").append(error.what());
    }
    pool_.warnings.push_back(fmt::format("{}: {}",
                                         accounts_.empty()
                                             ? "no priorities, so every submitter counts as new"
                                             : "the priorities are the collector's, and may be old",
                                         failure));
  }

  std::string text(const WireAd& wire, const Name& name) {
    return std::string{AdReader{wire.ad, evaluator_}.text(name).value_or("")};
  }

  Addresses addresses_in(const Ads& ads, const Name& name, const Name& address) {
    Addresses addresses;
    for (const WireAd& ad : ads) {
      if (std::string found = text(ad, address); !found.empty())
        addresses.try_emplace(text(ad, name), std::move(found));
    }
    return addresses;
  }

  /// Ties between slots fall to the first, so this is the order that parleyd gives them.
  Ads by_name(const Ads& ads) {
    std::multimap<std::string, WireAd> named;
    for (const WireAd& ad : ads) named.emplace(text(ad, attr::kName), ad);
    Ads sorted;
    sorted.reserve(ads.size());
    for (const auto& [name, ad] : named) {
      if (!name.empty() || is_partly_unreadable(ad.ad)) sorted.push_back(ad);
    }
    return sorted;
  }

  void append_long(std::string& out, const Ads& ads) {
    for (const WireAd& wire : ads) {
      for (const WireLine* line : wire.lines) {
        // A job comes as its cluster's lines and then its own, which override them.
        if (wire.ad.find(line->name) == line->definition) append_line(out, *line);
      }
      out += '\n';
    }
  }

  /// The wire and the long format share the old syntax, but only the wire can hold these two things.
  void append_line(std::string& out, const WireLine& line) {
    const std::string_view name = line.name.spelling();
    if (!classad::is_identifier(name)) {
      alterations_.insert(fmt::format("attribute {:.80} is left out: its name needs quotes", name));
      return;
    }
    const auto start = std::ssize(out);
    out += line.text;
    if (line.text.find('\n') != std::string_view::npos) {
      std::replace(out.begin() + start, out.end(), '\n', ' ');
      alterations_.insert(fmt::format("line breaks in attribute {:.80} became spaces", name));
    }
    out += '\n';
  }

  const config::Configuration& own_;
  Jobs jobs_;
  Conversation pool_;
  std::set<std::string> alterations_;
  classad::Evaluator evaluator_;
  cedar::Call collector_{};
  Ads slots_;
  Ads submitters_;
  Ads accounts_;
  Addresses schedds_;
  Addresses negotiators_;
  std::optional<cedar::Call> negotiator_;  ///< The one that answered.
  std::string negotiator_name_;
  std::string failure_ = "the collector knows no negotiator";
  std::set<std::string> granting_;
};

}  // namespace

DumpTexts fetch_dumps(const config::Configuration& configuration, KnobSource source, Jobs jobs) {
  return Fetcher{configuration, jobs}.run(source);
}

}  // namespace parley::pool
