#pragma once

#include <functional>
#include <memory>
#include <string>

#include "negotiator/pages/request.hpp"

struct MHD_Daemon;

namespace parley::web {

struct Response {
  unsigned status = 200;
  std::string body;
  std::string content_type = "text/plain; charset=utf-8";
  std::string security_policy = "default-src 'none'";
  std::string location{};   ///< Of a redirect.
  std::string file_name{};  ///< If set, the browser saves the body under this name.
};

/// Answers GET and HEAD, on a bounded number of threads of its own. The destructor waits for running
/// handlers.
class HttpServer {
 public:
  using Handler = std::function<Response(const Request&)>;

  /// Listens at `host:port`, or throws std::runtime_error. Port 0 takes any free port.
  HttpServer(const std::string& address, Handler handler);
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;
  ~HttpServer();

  [[nodiscard]] const std::string& url() const { return url_; }

 private:
  Handler handler_;
  std::string url_;
  MHD_Daemon* daemon_ = nullptr;
};

}  // namespace parley::web
