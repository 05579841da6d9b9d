#include <utility>

#include <fmt/format.h>

#include <boost/beast/core/basic_stream.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include "net/sessions.hpp"

namespace parlor {

namespace beast = boost::beast;
namespace http = beast::http;

namespace {

constexpr std::chrono::seconds patience{30};
constexpr std::chrono::minutes patience_with_a_file{5};
constexpr std::chrono::seconds patience_with_the_refused{5};
/// Larger bodies count as files in transit.
constexpr std::size_t small_body_bytes = std::size_t{64} * 1024;
constexpr std::string_view socket_route = "/ws/";
constexpr const char* content_policy =
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Every byte is escaped, so a name is only ever a name.
std::string attachment(std::string_view file_name) {
  return fmt::format("attachment; filename*=UTF-8''%{:02X}", fmt::join(bytes_of(file_name), "%"));
}

Request plain(const HttpRequest& request) {
  const std::string target(request.target());
  return {.method = request.method() == http::verb::head ? "GET" : std::string(request.method_string()),
          .path = target.substr(0, target.find('?')),
          .host = std::string(request[http::field::host]),
          .origin = std::string(request[http::field::origin]),
          .authorization = std::string(request[http::field::authorization]),
          .owner_key = std::string(request["Parlor-Owner-Key"]),
          .accepts_gzip = http::ext_list(request[http::field::accept_encoding]).exists("gzip"),
          .query = target.contains('?') ? target.substr(target.find('?') + 1) : ""};
}

/// A response, and the message that points into it.
struct Answer {
  explicit Answer(Response given) : response(std::move(given)) {
    message.result(std::to_underlying(response.status));
    message.set(http::field::content_type, response.type);
    message.set(http::field::cache_control, response.cache);
    message.set(http::field::vary, "Accept-Encoding");
    message.set("Content-Security-Policy", content_policy);
    message.set("Referrer-Policy", "same-origin");
    message.set("X-Content-Type-Options", "nosniff");
    if (response.gzipped) message.set(http::field::content_encoding, "gzip");
    if (!response.file_name.empty())
      message.set(http::field::content_disposition, attachment(response.file_name));
    message.body() = {response.content().data(), response.content().size()};
    message.content_length(response.content().size());
  }

  Response response;
  http::response<http::span_body<const char>> message;
};

std::string forwarded_for(const HttpRequest& request) {
  std::string hops;
  for (auto [line, end] = request.equal_range("X-Forwarded-For"); line != end; ++line)
    hops += "," + std::string(line->value());
  return hops;
}

Admission admit(Door& door, const std::string& address) {
  if (auto share = door.connections.take(address)) return {std::move(share)};
  return {.share = door.overflow.take(address), .crowded = true};
}

class HttpSession : public std::enable_shared_from_this<HttpSession> {
 public:
  HttpSession(Socket socket, boost::asio::ip::address peer, Site& site, const Proxies& proxies)
      : stream_(std::move(socket)), peer_(std::move(peer)), site_(site), proxies_(proxies) {}

  void start() {
    admission_ = admit(site_.door, proxies_.visitor(peer_, {}));
    if (admission_.share) read();
  }

 private:
  void read() {
    parser_ = std::make_unique<http::request_parser<http::string_body>>();
    // The limit depends on the route, and is set once that is known.
    parser_->body_limit(std::numeric_limits<std::uint64_t>::max());
    stream_.expires_after(admission_.crowded ? patience_with_the_refused : patience);
    http::async_read_header(stream_, buffer_, *parser_,
                            [self = shared_from_this()](beast::error_code error, std::size_t) {
                              if (self->survives(error)) self->on_heading();
                            });
  }

  bool survives(beast::error_code error) {
    if (error == http::error::body_limit || error == http::error::header_limit) refuse_as_too_large();
    return !error;
  }

  void refuse_as_too_large() {
    const std::size_t limit = body_limit(request_, site_.host.limits());
    write(refusal(request_, Status::too_large, "too_large",
                  limit >= megabyte ? fmt::format("an upload has at most {} MB", limit / megabyte)
                                    : fmt::format("a request has at most {} bytes", limit)));
  }

  [[nodiscard]] Response busy() const {
    return refusal(request_, Status::unavailable, "busy",
                   "too many files are on their way; try again in a minute");
  }

  void on_heading() {
    request_ = plain(parser_->get());
    request_.address = proxies_.visitor(peer_, forwarded_for(parser_->get()));
    // Behind a proxy, only now is it known whose connection this is.
    admission_ = {};
    admission_ = admit(site_.door, request_.address);
    if (!admission_.share) return;
    if (auto screened = site_.screen(request_)) return write(std::move(*screened));
    if (beast::websocket::is_upgrade(parser_->get()) && request_.path.starts_with(socket_route)) {
      const std::string code = request_.path.substr(socket_route.size());
      return serve_websocket(stream_.release_socket(), {parser_->release(), code, std::move(admission_)},
                             site_.host.wing_for(code));
    }
    if (!admission_.crowded) return read_body();
    write(refusal(request_, Status::unavailable, "crowded",
                  "it has as many connections as it allows; try again in a few minutes"));
  }

  void read_body() {
    const std::size_t limit = body_limit(request_, site_.host.limits());
    const std::uint64_t length = parser_->content_length().value_or(parser_->chunked() ? limit : 0);
    if (length > limit) return refuse_as_too_large();
    if (length > small_body_bytes) {
      in_transit_ = site_.door.transit.take(request_.address, static_cast<std::int64_t>(length));
      if (!in_transit_) return write(busy());
      stream_.expires_after(patience_with_a_file);
      // Beast reads no more at once than the buffer has room for.
      buffer_.reserve(small_body_bytes);
    }
    parser_->body_limit(limit);
    http::async_read(stream_, buffer_, *parser_,
                     [self = shared_from_this()](beast::error_code error, std::size_t) {
                       if (self->survives(error)) self->on_body();
                     });
  }

  void on_body() {
    Request whole = request_;
    whole.body = std::move(parser_->get().body());
    site_.answer(std::move(whole),
                 [self = shared_from_this()](Response response) { self->write(std::move(response)); });
  }

  void write(Response response) {
    in_transit_.reset();
    if (response.body.size() > small_body_bytes) {
      in_transit_ = site_.door.transit.take(request_.address, std::ssize(response.body));
      if (!in_transit_) response = busy();
    }
    answer_ = std::make_unique<Answer>(std::move(response));
    http::response<http::span_body<const char>>& message = answer_->message;
    message.keep_alive(parser_->is_done() && parser_->keep_alive() && !admission_.crowded);
    if (parser_->get().method() == http::verb::head) message.body() = {};

    stream_.expires_after(in_transit_ ? patience_with_a_file : patience);
    http::async_write(stream_, message, [self = shared_from_this()](beast::error_code error, std::size_t) {
      if (!error) self->on_written();
    });
  }

  void on_written() {
    const bool keep_alive = answer_->message.keep_alive();
    answer_.reset();
    in_transit_.reset();
    request_ = {};
    if (keep_alive) return read();
    beast::error_code ignored;
    std::ignore = stream_.socket().shutdown(Socket::shutdown_send, ignored);
    stream_.expires_after(patience_with_the_refused);
    drain();
  }

  /// Closing with some of a request unread would reset the connection, and the refusal would be lost.
  void drain() {
    buffer_.clear();
    stream_.async_read_some(buffer_.prepare(small_body_bytes),
                            [self = shared_from_this()](beast::error_code error, std::size_t) {
                              if (!error) self->drain();
                            });
  }

  beast::basic_stream<boost::asio::ip::tcp, Executor> stream_;
  boost::asio::ip::address peer_;
  Site& site_;
  const Proxies& proxies_;
  Admission admission_;
  Ration::Share in_transit_;
  beast::flat_buffer buffer_;
  std::unique_ptr<http::request_parser<http::string_body>> parser_;
  Request request_;
  std::unique_ptr<Answer> answer_;
};

}  // namespace

void serve_http(Socket socket, Site& site, const Proxies& proxies) {
  beast::error_code gone;
  const auto peer = socket.remote_endpoint(gone).address();
  if (!gone) std::make_shared<HttpSession>(std::move(socket), peer, site, proxies)->start();
}

}  // namespace parlor
