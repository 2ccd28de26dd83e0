#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

struct MHD_Daemon;

namespace parley::web {

struct Request {
  std::string path;
  std::map<std::string, std::string> query{};

  /// Empty if absent.
  [[nodiscard]] std::string parameter(const std::string& name) const {
    const auto found = query.find(name);
    return found == query.end() ? "" : found->second;
  }
};

struct Response {
  unsigned status = 200;
  std::string body;
  std::string content_type = "text/plain; charset=utf-8";
  std::string security_policy = "default-src 'none'";
};

struct HostAndPort {
  std::string host;
  std::uint16_t port = 0;
};
/// Throws what is wrong with the form of `host:port` or `[IPv6]:port`.
[[nodiscard]] HostAndPort parse_address(std::string_view address);

/// Answers GET and HEAD, on a bounded number of threads of its own. Its end waits for running handlers.
class HttpServer {
 public:
  using Handler = std::function<Response(const Request&)>;

  /// Listens at `host:port`, or throws what is wrong with that. Port 0 takes any free port.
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
