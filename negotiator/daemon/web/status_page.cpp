#include "negotiator/daemon/web/status_page.hpp"

#include <boost/asio/post.hpp>
#include <utility>

#include "negotiator/cycle/report/report.hpp"
#include "negotiator/process/log.hpp"
#include "negotiator/settings/http_address.hpp"

namespace parley::web {

std::unique_ptr<HttpServer> StatusPage::listen(const PageSettings& page) try {
  if (page.address.empty() || page.address == address_) return nullptr;
  return std::make_unique<HttpServer>(page.address,
                                      [this](const Request& request) { return site_.respond(request); });
} catch (const std::runtime_error& error) {
  throw InputError{page.configuration.diagnostic(
      settings::kHttpAddressKnob,
      fmt::format("cannot listen at {} = {}: {}", settings::kHttpAddressKnob, page.address, error.what()))};
}

void StatusPage::reconfigure(const PageSettings& page, std::unique_ptr<HttpServer> next) {
  if (page.address != address_) {
    replace_server(std::move(next));
    address_ = page.address;
    log::info("status page {}", server_ ? "at " + server_->url() : "turned off");
  }
  site_.reconfigure(page.site);
}

void StatusPage::stop(std::function<void()> done) {
  replace_server(nullptr);
  boost::asio::post(closer_, std::move(done));
}

void StatusPage::cycle_succeeded(std::shared_ptr<const cycle::Report> report,
                                 std::shared_ptr<cycle::Answerer> answerer) {
  counts_.add(*report);
  site_.set_counts(counts_);
  health().cycle_succeeded(std::chrono::steady_clock::now(), report->schedd_faults);
  // A large pool's cycle takes much memory, so it is kept only while the page is served, and takes a while to
  // free.
  auto latest = std::make_shared<ShownCycle>();
  latest->report = std::move(report);
  latest->answerer = std::move(answerer);
  auto former = site_.show(server_ ? latest : std::make_shared<ShownCycle>());
  boost::asio::post(closer_, [former = std::move(former), latest = std::move(latest)] {});
}

void StatusPage::cycle_failed(std::string cause) {
  ++counts_.failed;
  site_.set_counts(counts_);
  health().cycle_failed(std::chrono::steady_clock::now(), std::move(cause));
}

void StatusPage::replace_server(std::unique_ptr<HttpServer> next) {
  boost::asio::post(closer_, [old = std::exchange(server_, std::move(next))]() mutable { old.reset(); });
}

}  // namespace parley::web
