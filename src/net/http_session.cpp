#include <utility>

#include <fmt/format.h>

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include "net/sessions.hpp"

namespace parlor {

namespace beast = boost::beast;
namespace http = beast::http;

namespace {

constexpr std::chrono::seconds patience{30};
constexpr std::chrono::minutes patience_with_a_file{5};
constexpr std::string_view socket_route = "/ws/";
constexpr const char* content_policy =
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:; object-src "
    "'none'; "
    "base-uri 'none'; frame-ancestors 'none'";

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

class HttpSession : public std::enable_shared_from_this<HttpSession> {
 public:
  HttpSession(Socket socket, Site& site) : stream_(std::move(socket)), site_(site) {}

  void read() {
    parser_ = std::make_unique<http::request_parser<http::string_body>>();
    parser_->body_limit(limits::upload_bytes);
    stream_.expires_after(patience);
    http::async_read_header(stream_, buffer_, *parser_,
                            [self = shared_from_this()](beast::error_code error, std::size_t) {
                              if (self->survives(error)) self->on_heading();
                            });
  }

 private:
  bool survives(beast::error_code error) {
    if (error == http::error::body_limit || error == http::error::header_limit) refuse_as_too_large();
    return !error;
  }

  void refuse_as_too_large() { write({.status = Status::too_large, .body = "The request is too large.\n"}); }

  void on_heading() {
    request_ = plain(parser_->get());
    if (auto refusal = site_.screen(request_)) return write(std::move(*refusal));
    if (beast::websocket::is_upgrade(parser_->get()) && request_.path.starts_with(socket_route)) {
      return serve_websocket(stream_.release_socket(), parser_->get(), site_.host,
                             request_.path.substr(socket_route.size()));
    }
    const std::size_t limit = body_limit(request_);
    if (parser_->content_length().value_or(0) > limit) return refuse_as_too_large();
    parser_->body_limit(limit);
    if (limit > limits::request_body_bytes) stream_.expires_after(patience_with_a_file);
    http::async_read(stream_, buffer_, *parser_,
                     [self = shared_from_this()](beast::error_code error, std::size_t) {
                       if (self->survives(error)) self->on_body();
                     });
  }

  void on_body() {
    request_.body = std::move(parser_->get().body());
    site_.answer(std::move(request_),
                 [self = shared_from_this()](Response response) { self->write(std::move(response)); });
  }

  void write(Response response) {
    response_ = {};
    response_.result(std::to_underlying(response.status));
    response_.set(http::field::content_type, response.type);
    response_.set(http::field::cache_control, response.cache);
    response_.set(http::field::vary, "Accept-Encoding");
    response_.set("Content-Security-Policy", content_policy);
    response_.set("X-Content-Type-Options", "nosniff");
    if (response.gzipped) response_.set(http::field::content_encoding, "gzip");
    if (!response.file_name.empty())
      response_.set(http::field::content_disposition, attachment(response.file_name));
    response_.keep_alive(parser_->is_done() && parser_->keep_alive());
    response_.content_length(response.body.size());
    if (parser_->get().method() != http::verb::head) response_.body() = std::move(response.body);

    stream_.expires_after(response.file_name.empty() ? patience : patience_with_a_file);
    http::async_write(stream_, response_, [self = shared_from_this()](beast::error_code error, std::size_t) {
      if (!error && self->response_.keep_alive()) self->read();
    });
  }

  beast::tcp_stream stream_;
  Site& site_;
  beast::flat_buffer buffer_;
  std::unique_ptr<http::request_parser<http::string_body>> parser_;
  Request request_;
  http::response<http::string_body> response_;
};

}  // namespace

void serve_http(Socket socket, Site& site) { std::make_shared<HttpSession>(std::move(socket), site)->read(); }

}  // namespace parlor
