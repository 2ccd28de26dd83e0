#include "negotiator/daemon/web/http_server.hpp"

#include <fmt/ostream.h>
#include <microhttpd.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "negotiator/process/printable.hpp"
#include "negotiator/settings/http_address.hpp"

namespace parley::web {
namespace {

using boost::asio::ip::tcp;

constexpr unsigned kMaxConnections = 64;
constexpr unsigned kMaxConnectionsPerClient = 16;
constexpr unsigned kIdleSeconds = 10;

tcp::endpoint endpoint_of(boost::asio::io_context& context, std::string_view address) {
  const auto parsed = settings::parse_http_address(address);
  if (!parsed) throw std::runtime_error{std::string{settings::kExpectedHttpAddress}};
  const auto& [host, port] = *parsed;
  return *tcp::resolver{context}.resolve(host, std::to_string(port), tcp::resolver::numeric_service).begin();
}

MHD_Result add_parameter(void* request, MHD_ValueKind /*kind*/, const char* name, std::size_t name_size,
                         const char* value, std::size_t value_size) {
  static_cast<Request*>(request)->query.emplace(std::string_view{name, name_size},
                                                std::string_view{value, value_size});
  return MHD_YES;
}

Response respond(const HttpServer::Handler& handler, MHD_Connection* connection, const char* path,
                 std::string_view method) try {
  if (method != MHD_HTTP_METHOD_GET && method != MHD_HTTP_METHOD_HEAD)
    return {MHD_HTTP_METHOD_NOT_ALLOWED, "this page is read-only\n"};
  const char* const host = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, MHD_HTTP_HEADER_HOST);
  Request request{.path = path, .host = host != nullptr ? host : ""};
  MHD_get_connection_values_n(connection, MHD_GET_ARGUMENT_KIND, add_parameter, &request);
  return handler(request);
} catch (const std::exception& error) {
  return {MHD_HTTP_INTERNAL_SERVER_ERROR, printable(error.what()) + "\n"};
}

// libmicrohttpd closes a connection that is answered before its body is read. So no idle connection uses up
// one of the kMaxConnections.
MHD_Result on_request(void* handler, MHD_Connection* connection, const char* path, const char* method,
                      const char* /*version*/, const char* /*body*/, std::size_t* /*body_size*/,
                      void** /*state*/) {
  Response response = respond(*static_cast<HttpServer::Handler*>(handler), connection, path, method);
  const std::unique_ptr<MHD_Response, decltype(&MHD_destroy_response)> reply{
      MHD_create_response_from_buffer(response.body.size(), response.body.data(), MHD_RESPMEM_MUST_COPY),
      MHD_destroy_response};
  if (!reply) return MHD_NO;
  const std::pair<const char*, std::string> headers[] = {
      {"Content-Type", response.content_type},
      {"Content-Security-Policy", response.security_policy},
      {"Location", response.location},
      {"Content-Disposition", response.file_name.empty() ? "" : "attachment; filename=" + response.file_name},
      {"X-Content-Type-Options", "nosniff"},
      {"Cache-Control", "no-store"},
      {"Allow", "GET, HEAD"}};
  for (const auto& [name, value] : headers) {
    if (!value.empty()) MHD_add_response_header(reply.get(), name, value.c_str());
  }
  return MHD_queue_response(connection, response.status, reply.get());
}

}  // namespace

HttpServer::HttpServer(const std::string& address, Handler handler) try : handler_{std::move(handler)} {
  // The socket is opened here because libmicrohttpd does not say why it cannot listen.
  boost::asio::io_context context;
  tcp::acceptor listener{context, endpoint_of(context, address)};
  listener.non_blocking(true);
  url_ = fmt::format("http://{}/", fmt::streamed(listener.local_endpoint()));
  daemon_ =
      MHD_start_daemon(MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0, nullptr,
                       nullptr, on_request, &handler_, MHD_OPTION_LISTEN_SOCKET, listener.release(),
                       MHD_OPTION_CONNECTION_LIMIT, kMaxConnections, MHD_OPTION_PER_IP_CONNECTION_LIMIT,
                       kMaxConnectionsPerClient, MHD_OPTION_CONNECTION_TIMEOUT, kIdleSeconds, MHD_OPTION_END);
  if (daemon_ == nullptr) throw std::runtime_error{"the HTTP server did not start"};
} catch (const boost::system::system_error& error) {
  throw std::runtime_error{error.code().message()};
}

HttpServer::~HttpServer() {
  MHD_stop_daemon(daemon_);
}

}  // namespace parley::web
