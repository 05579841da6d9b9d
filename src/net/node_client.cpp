#include "net/node_client.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/trim.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <cctype>
#include <utility>

#include "engine/whole_number.hpp"

namespace parlor {

namespace beast = boost::beast;
namespace http = beast::http;

namespace {

constexpr std::chrono::milliseconds patience_interval{500};
constexpr std::chrono::seconds connect_timeout{2};
/// Opening a large world takes long.
constexpr std::chrono::seconds answer_timeout{50};

std::string percent_encoded_path(std::string_view path) {
  std::string encoded;
  for (const std::uint8_t byte : bytes_of(path)) {
    const bool is_plain = (byte < 0x80 && std::isalnum(byte) != 0) || byte == '/' || byte == '-';
    encoded += is_plain ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
  }
  return encoded;
}

http::request<http::string_body> to_message(const Request& request) {
  http::request<http::string_body> message;
  message.method_string(request.method);
  message.target(percent_encoded_path(request.path) + "?" + request.query);
  message.set(http::field::host, request.host);
  message.set(http::field::authorization, request.authorization);
  message.set(http::field::origin, request.origin);
  message.set(http::field::cookie, request.cookies);
  message.set("Parlor-Owner-Key", request.owner_key);
  message.set("Parlor-Node-Key", request.node_key);
  message.set("Parlor-Visitor", request.address);
  message.set("Parlor-Hops", std::to_string(request.hops));
  message.keep_alive(false);
  message.body() = request.body;
  message.prepare_payload();
  return message;
}

class NodeExchange : public std::enable_shared_from_this<NodeExchange> {
 public:
  NodeExchange(AsioLoop& loop, const Request& request, std::function<bool()> is_worth_waiting,
               std::function<void(std::optional<Response>)> then)
      : loop_(loop),
        socket_(loop.context()),
        message_(to_message(request)),
        is_worth_waiting_(std::move(is_worth_waiting)),
        then_(std::move(then)) {}

  void start(const boost::asio::ip::tcp::endpoint& node) {
    parser_.body_limit(64 * megabyte);
    check_patience();
    socket_.async_connect(node, [self = shared_from_this()](beast::error_code error) {
      error ? self->then_({}) : self->write();
    });
  }

 private:
  void write() {
    deadline_ = loop_.now() + answer_timeout;
    http::async_write(socket_, message_, [self = shared_from_this()](beast::error_code error, std::size_t) {
      error ? self->then_({}) : self->read();
    });
  }

  void read() {
    http::async_read(socket_, buffer_, parser_,
                     [self = shared_from_this()](beast::error_code error, std::size_t) {
                       self->then_(error ? std::nullopt : std::optional(self->take_response()));
                     });
  }

  Response take_response() {
    http::response<http::string_body>& answer = parser_.get();
    Response response{.status = static_cast<Status>(answer.result_int()),
                      .type = std::string(answer[http::field::content_type]),
                      .body = std::move(answer.body()),
                      .set_cookie = std::string(answer[http::field::set_cookie])};
    if (const auto seconds = whole_number<int>(std::string(answer[http::field::retry_after])))
      response.retry_after = std::chrono::seconds(*seconds);
    return response;
  }

  /// Closing the socket fails whatever is waiting on it.
  void check_patience() {
    if (loop_.now() < deadline_ && is_worth_waiting_())
      return patience_->set(loop_.now() + patience_interval);
    beast::error_code ignored;
    std::ignore = socket_.close(ignored);
  }

  AsioLoop& loop_;
  Socket socket_;
  http::request<http::string_body> message_;
  beast::flat_buffer buffer_;
  http::response_parser<http::string_body> parser_;
  std::function<bool()> is_worth_waiting_;
  std::function<void(std::optional<Response>)> then_;
  TimePoint deadline_ = loop_.now() + connect_timeout;
  std::unique_ptr<Timer> patience_ = loop_.timer([this] { check_patience(); });
};

}  // namespace

std::optional<boost::asio::ip::tcp::endpoint> node_endpoint(const std::string& address) {
  const std::size_t colon = address.rfind(':');
  if (colon == std::string::npos) return std::nullopt;
  const std::string name = address.substr(0, colon);
  beast::error_code error;
  const auto ip = boost::asio::ip::make_address(boost::trim_copy_if(name, boost::is_any_of("[]")), error);
  const auto port = whole_number<std::uint16_t>(address.substr(colon + 1));
  if (error || ip.is_unspecified() || ip.is_v6() != name.starts_with('[') || port.value_or(0) == 0)
    return std::nullopt;
  return boost::asio::ip::tcp::endpoint(ip, *port);
}

void send_to_node(AsioLoop& loop, const std::string& address, const Request& request,
                  std::function<bool()> is_worth_waiting, std::function<void(std::optional<Response>)> then) {
  const auto node = node_endpoint(address);
  if (!node) return then({});
  std::make_shared<NodeExchange>(loop, request, std::move(is_worth_waiting), std::move(then))->start(*node);
}

}  // namespace parlor
