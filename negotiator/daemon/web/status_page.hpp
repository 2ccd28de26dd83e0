#pragma once

#include <boost/asio/thread_pool.hpp>
#include <functional>
#include <memory>
#include <string>

#include "negotiator/daemon/web/page_settings.hpp"

namespace parley::web {

/// Keeps the site served at the configured address, if there is one. Only the main thread uses it.
class StatusPage {
 public:
  /// A server at the address, if that is a new one. The present server goes on. Throws InputError.
  [[nodiscard]] std::unique_ptr<HttpServer> listen(const PageSettings& page);
  /// `next` is what listen() gave for these settings.
  void reconfigure(const PageSettings& page, std::unique_ptr<HttpServer> next);
  /// Stops listening, and calls `done` on another thread once the last request is answered.
  void stop(std::function<void()> done);

  void cycle_succeeded(std::shared_ptr<const cycle::Report> report,
                       std::shared_ptr<cycle::Answerer> answerer);
  void cycle_failed(std::string cause);
  [[nodiscard]] Health& health() { return site_.health(); }

  ~StatusPage() { closer_.join(); }

 private:
  void replace_server(std::unique_ptr<HttpServer> next);

  Site site_;
  cycle::CycleCounts counts_;
  std::string address_;
  std::unique_ptr<HttpServer> server_;
  /// Servers are closed on this thread, because closing waits for requests, which may wait for a schedd.
  boost::asio::thread_pool closer_{1};
};

}  // namespace parley::web
