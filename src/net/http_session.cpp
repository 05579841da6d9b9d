#include <utility>

#include <boost/asio/write.hpp>
#include <boost/beast/core/basic_stream.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include "engine/whole_number.hpp"
#include "net/errors.hpp"
#include "net/http_headers.hpp"
#include "net/sessions.hpp"

namespace parlor {

namespace beast = boost::beast;
namespace http = beast::http;

namespace {

constexpr std::chrono::seconds io_timeout{30};
constexpr std::chrono::seconds refusal_timeout{5};
/// Larger bodies count as files in transit.
constexpr std::size_t small_body_bytes = std::size_t{64} * 1024;
/// Larger uploads go to a file as they come.
constexpr std::uint64_t largest_body_in_memory = megabyte;
/// A file on disk takes no memory, so it counts for at most this much of its address's transit quota.
constexpr std::int64_t max_transit_for_a_file = 64 * megabyte;
/// Every data folder that a browser has met on this machine has a cookie, and login proxies add large ones.
constexpr std::uint32_t max_header_bytes = 32 * 1024;
constexpr std::string_view socket_route = "/ws/";
constexpr std::string_view continue_line = "HTTP/1.1 100 Continue\r\n\r\n";

std::chrono::seconds transfer_timeout(std::int64_t file_bytes) {
  constexpr std::int64_t slowest_bytes_per_second = 100'000;
  return std::chrono::minutes(5) + std::chrono::seconds(file_bytes / slowest_bytes_per_second);
}

/// A response, and the message that points into it.
struct HttpResponse {
  explicit HttpResponse(Response given) : response(std::move(given)) {
    set_headers(message, response);
    message.body() = {response.content().data(), response.content().size()};
    message.content_length(response.file ? response.file->size : response.content().size());
  }

  Response response;
  http::response<http::span_body<const char>> message;
};

Admission admit(RateLimits& rate_limits, const std::string& address) {
  if (auto share = rate_limits.connections.take(address)) return {std::move(share)};
  return {.share = rate_limits.overflow.take(address), .crowded = true};
}

class HttpSession : public std::enable_shared_from_this<HttpSession> {
 public:
  HttpSession(Socket socket, boost::asio::ip::address peer, Site& site, const Proxies& proxies,
              std::shared_ptr<const Entrance> entrance)
      : stream_(std::move(socket)),
        peer_(std::move(peer)),
        site_(site),
        proxies_(proxies),
        entrance_(std::move(entrance)) {}

  void start() {
    admission_ = admit(site_.rate_limits, proxies_.visitor(peer_, {}));
    if (admission_.share) read();
  }

 private:
  void read() {
    parser_ = std::make_unique<http::request_parser<http::buffer_body>>();
    parser_->header_limit(max_header_bytes);
    // The limit depends on the route, and is set once that is known.
    parser_->body_limit(std::numeric_limits<std::uint64_t>::max());
    stream_.expires_after(admission_.crowded ? refusal_timeout : io_timeout);
    http::async_read_header(stream_, buffer_, *parser_,
                            [self = shared_from_this()](beast::error_code error, std::size_t) {
                              if (self->check_read(error)) self->on_header();
                            });
  }

  /// Refuses a request that cannot be parsed. A connection that has ended or timed out gets no answer.
  bool check_read(beast::error_code error) {
    const bool from_parser = error.category() == beast::error_code(http::error::bad_method).category();
    if (error == http::error::body_limit) {
      refuse_as_too_large();
    } else if (error == http::error::header_limit) {
      write(refusal(request_, Status::headers_too_large,
                    refusals::too_large(errors::headers_too_large(max_header_bytes / 1024))));
    } else if (from_parser && error != http::error::end_of_stream && error != http::error::partial_message) {
      refuse_as_malformed(parser_->is_header_done() ? errors::bad_chunk() : errors::bad_http());
    }
    return !error;
  }

  void refuse_as_malformed(const Error& why) {
    malformed_ = true;
    write(refusal(request_, Status::bad_request, refusals::bad_request(why)));
  }

  void refuse_as_too_large() {
    const std::size_t limit = body_limit(request_, site_);
    write(refusal(request_, Status::too_large,
                  refusals::too_large(limit >= megabyte ? errors::upload_too_large(limit / megabyte)
                                                        : errors::request_too_large(limit))));
  }

  [[nodiscard]] Response busy() const { return refusal(request_, Status::unavailable, refusals::busy()); }

  void on_header() {
    if (entrance_ && entrance_->is_closed) return;
    auto request = to_request(parser_->get());
    if (!request) return refuse_as_malformed(request.error());
    request_ = std::move(*request);
    in_flight_ = site_.in_flight;
    request_.address = proxies_.visitor(peer_, joined_lines(parser_->get(), "X-Forwarded-For"));
    request_.entrance = entrance_;
    if (site_.has_node_key(request_)) {
      request_.is_from_node = true;
      request_.address = std::string(parser_->get()["Parlor-Visitor"]);
      request_.hops = whole_number<int>(std::string(parser_->get()["Parlor-Hops"])).value_or(0);
    }
    // Behind a proxy the client's address is known only now, so admit the connection again.
    admission_ = {};
    admission_ = admit(site_.rate_limits, request_.address);
    if (!admission_.share) return;
    if (auto refused = site_.check_access(request_)) return write(std::move(*refused));
    if (beast::websocket::is_upgrade(parser_->get()) && request_.path.starts_with(socket_route)) {
      const std::string code = request_.path.substr(socket_route.size());
      SocketSource source{request_.address};
      if (entrance_) source.is_cut_off = {entrance_, &entrance_->is_closed};
      return serve_websocket(
          stream_.release_socket(),
          {HttpRequest(std::move(parser_->get().base())), std::move(admission_), std::move(source)},
          site_.host.handle_for(code));
    }
    if (admission_.crowded) return write(refusal(request_, Status::unavailable, refusals::crowded()));
    const bool may_be_large = parser_->chunked() || parser_->content_length().value_or(0) > small_body_bytes;
    may_be_large&& site_.needs_invitation(request_) ? authenticate_upload() : read_body();
  }

  /// A route does this itself, but only once the body is on the disk.
  void authenticate_upload() {
    if (body_limit(request_, site_) <= small_body_bytes) return read_body();
    site_.host.store().find_visitor(
        bearer_token(request_), request_.address, [self = shared_from_this()](const auto& found) {
          if (found && *found) return self->read_body();
          self->write(refusal(self->request_, Status::unauthorized, refusals::unknown_profile()));
        });
  }

  void read_body() {
    const std::size_t limit = body_limit(request_, site_);
    const std::uint64_t length = parser_->content_length().value_or(parser_->chunked() ? limit : 0);
    if (length > limit) return refuse_as_too_large();
    const auto bytes = static_cast<std::int64_t>(length);
    if (length > small_body_bytes) {
      in_transit_ = site_.rate_limits.transit.take(request_.address, std::min(bytes, max_transit_for_a_file));
      if (!in_transit_) return write(busy());
      stream_.expires_after(transfer_timeout(bytes));
      // Beast reads no more at once than the buffer has room for.
      buffer_.reserve(small_body_bytes);
    }
    // A body with no stated length stays in memory until it grows too large.
    if (parser_->content_length() && length > largest_body_in_memory && !spool(bytes)) return;
    piece_.resize(std::min<std::uint64_t>(length, small_body_bytes));
    parser_->body_limit(limit);
    awaits_continue() ? send_continue() : read_piece();
  }

  [[nodiscard]] bool awaits_continue() const {
    return !parser_->is_done() && parser_->get().version() >= 11 &&
           beast::iequals(parser_->get()[http::field::expect], "100-continue");
  }

  void send_continue() {
    boost::asio::async_write(stream_, boost::asio::buffer(continue_line),
                             [self = shared_from_this()](beast::error_code error, std::size_t) {
                               if (!error) self->read_piece();
                             });
  }

  /// Writes the rest of the body to a temporary file. False, with the request refused, if there is no space.
  bool spool(std::int64_t expected_bytes) {
    request_.body_file = site_.host.store().space().scratch_file(expected_bytes);
    if (request_.body_file) upload_.open(request_.body_file->path(), std::ios::binary);
    if (upload_.is_open() && upload_ << std::exchange(request_.body, {})) return true;
    write(no_space());
    return false;
  }

  void read_piece() {
    if (parser_->is_done()) return on_body();
    parser_->get().body() = {.data = piece_.data(), .size = piece_.size()};
    http::async_read(stream_, buffer_, *parser_,
                     [self = shared_from_this()](beast::error_code error, std::size_t) {
                       if (error == http::error::need_buffer || self->check_read(error)) self->on_piece();
                     });
  }

  void on_piece() {
    const std::string_view piece(piece_.data(), piece_.size() - parser_->get().body().size);
    if (!request_.body_file) {
      request_.body += piece;
      if (request_.body.size() > largest_body_in_memory && !spool(0)) return;
    } else if (!(upload_ << piece) || (parser_->chunked() && site_.host.store().space().available() < 0)) {
      return write(no_space());
    }
    read_piece();
  }

  void on_body() {
    if (entrance_ && entrance_->is_closed) return;
    if (request_.body_file) {
      upload_.close();
      if (!upload_) return write(no_space());
      request_.body_file->mark_written();
    }
    std::string body = std::exchange(request_.body, {});
    Request whole = request_;
    whole.body = std::move(body);
    site_.answer(std::move(whole),
                 [self = shared_from_this()](Response response) { self->write(std::move(response)); });
  }

  void write(Response response) {
    upload_ = {};
    request_.body_file.reset();
    in_transit_.reset();
    const std::int64_t bytes = response.file ? response.file->size : std::ssize(response.body);
    if (std::cmp_greater(bytes, small_body_bytes)) {
      in_transit_ = site_.rate_limits.transit.take(request_.address, std::min(bytes, max_transit_for_a_file));
      if (!in_transit_) response = busy();
    }
    answer_ = std::make_unique<HttpResponse>(std::move(response));
    http::response<http::span_body<const char>>& message = answer_->message;
    message.version(parser_->get().version() == 10 ? 10 : 11);
    message.keep_alive(!malformed_ && parser_->is_done() && parser_->keep_alive() && !admission_.crowded);
    if (parser_->get().method() == http::verb::head) {
      message.body() = {};
      answer_->response.file.reset();
    }

    stream_.expires_after(in_transit_ ? transfer_timeout(bytes) : io_timeout);
    http::async_write(stream_, message, [self = shared_from_this()](beast::error_code error, std::size_t) {
      if (!error) self->write_piece();
    });
  }

  /// A read error drops the connection, so that the client does not take the download for complete.
  void write_piece() {
    FileBody* file = answer_->response.file.get();
    if (file == nullptr || file->size == 0) return on_written();
    piece_.resize(std::min<std::uint64_t>(file->size, small_body_bytes));
    if (!file->stream.read(piece_.data(), std::ssize(piece_))) return;
    file->size -= std::ssize(piece_);
    boost::asio::async_write(stream_, boost::asio::buffer(piece_),
                             [self = shared_from_this()](beast::error_code error, std::size_t) {
                               if (!error) self->write_piece();
                             });
  }

  void on_written() {
    const bool keep_alive = answer_->message.keep_alive();
    if (answer_->response.file) {
      // Deleting a large temporary file takes long enough to hold up this loop.
      site_.host.loop().offload(Loop::Pool::jobs,
                                [file = std::move(answer_->response.file)]() mutable -> Loop::Callback {
                                  file.reset();
                                  return [] {};
                                });
    }
    answer_.reset();
    in_flight_.reset();
    in_transit_.reset();
    request_ = {};
    piece_ = std::vector<char>();
    if (keep_alive) return read();
    beast::error_code ignored;
    std::ignore = stream_.socket().shutdown(Socket::shutdown_send, ignored);
    stream_.expires_after(refusal_timeout);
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
  std::shared_ptr<const Entrance> entrance_;
  Admission admission_;
  Quota::Share in_transit_;
  std::shared_ptr<const void> in_flight_;
  beast::flat_buffer buffer_;
  std::unique_ptr<http::request_parser<http::buffer_body>> parser_;
  Request request_;
  bool malformed_ = false;  ///< So the connection closes after the answer.
  std::ofstream upload_;  ///< After the request, so that it is closed before its file is deleted.
  std::vector<char> piece_;  ///< Of the body that is being read or written.
  std::unique_ptr<HttpResponse> answer_;
};

}  // namespace

void serve_http(Socket socket, Site& site, const Proxies& proxies, std::shared_ptr<const Entrance> entrance) {
  beast::error_code gone;
  const auto peer = socket.remote_endpoint(gone).address();
  if (!gone)
    std::make_shared<HttpSession>(std::move(socket), peer, site, proxies, std::move(entrance))->start();
}

}  // namespace parlor
