#include "sockets.hpp"

#include <fmt/format.h>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>
#include <deque>
#include <tuple>

namespace parlor::bench {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;

namespace {

using Socket = asio::basic_stream_socket<tcp, asio::io_context::executor_type>;

Socket connect_to(asio::io_context& context, int port) {
  Socket socket(context);
  socket.connect({asio::ip::address_v4::loopback(), static_cast<std::uint16_t>(port)});
  return socket;
}

/// Either end.
class BeastLine final : public Line, public std::enable_shared_from_this<BeastLine> {
 public:
  BeastLine(Socket socket, Receive receive, Span delay)
      : stream(std::move(socket)), receive_(std::move(receive)), delay_(delay) {
    stream.next_layer().set_option(tcp::no_delay(true));
    stream.binary(true);
    stream.auto_fragment(false);
    stream.secure_prng(false);
  }

  void read() {
    stream.async_read(inbox_, [self = shared_from_this()](error_code error, std::size_t size) {
      if (error || !self->is_open()) return self->cut();
      self->deliver({static_cast<const std::uint8_t*>(self->inbox_.data().data()), size});
      self->inbox_.clear();
      self->read();
    });
  }

  void send(Buffer message) override {
    if (delay_ == Span{}) return enqueue(std::move(message));
    after_delay([this, message = std::move(message)] { enqueue(message); });
  }

  void cut() override {
    error_code ignored;
    std::ignore = stream.next_layer().close(ignored);
  }

  [[nodiscard]] bool is_open() const override { return stream.next_layer().is_open(); }

  boost::beast::websocket::stream<Socket, /*deflateSupported=*/false> stream;

 private:
  void deliver(Bytes message) {
    if (delay_ == Span{}) return receive_(message);
    after_delay([this, copy = Buffer(message.begin(), message.end())] { receive_(copy); });
  }

  void after_delay(std::function<void()> next) {
    const auto timer = std::make_shared<asio::steady_timer>(stream.get_executor(), delay_);
    timer->async_wait([self = shared_from_this(), timer, next = std::move(next)](error_code) {
      if (self->is_open()) next();
    });
  }

  void enqueue(Buffer message) {
    if (!is_open()) return;
    outbox_.push_back(std::move(message));
    if (outbox_.size() == 1) write();
  }

  void write() {
    stream.async_write(asio::buffer(outbox_.front()),
                       [self = shared_from_this()](error_code error, std::size_t) {
                         if (error) return self->cut();
                         self->outbox_.pop_front();
                         if (!self->outbox_.empty()) self->write();
                       });
  }

  Receive receive_;
  Span delay_;
  boost::beast::flat_buffer inbox_;
  std::deque<Buffer> outbox_;
};

}  // namespace

std::string fetch(int port, const HttpCall& call) {
  asio::io_context context;
  Socket socket = connect_to(context, port);
  http::request<http::string_body> request(http::string_to_verb(call.method), call.path, 11, call.body);
  request.set(http::field::host, "localhost");
  request.set(http::field::authorization, "Bearer " + call.token);
  request.set("Parlor-Owner-Key", call.owner_key);
  request.prepare_payload();
  http::write(socket, request);
  boost::beast::flat_buffer buffer;
  http::response<http::string_body> response;
  http::read(socket, buffer, response);
  if (http::to_status_class(response.result()) != http::status_class::successful)
    throw std::runtime_error(fmt::format("{} {}: {}", call.method, call.path, response.body()));
  return response.body();
}

std::shared_ptr<Line> Line::dial(Context& context, int port, const std::string& path, Receive receive,
                                 Span delay) {
  auto line = std::make_shared<BeastLine>(connect_to(context, port), std::move(receive), delay);
  line->stream.handshake("localhost", path);
  line->read();
  return line;
}

void serve_floor(std::size_t bytes, Span period, int groups) {
  asio::io_context context(1);
  asio::basic_socket_acceptor<tcp, asio::io_context::executor_type> acceptor(
      context, {asio::ip::address_v4::loopback(), 0});
  fmt::print("{}\n", acceptor.local_endpoint().port());
  std::ignore = std::fflush(stdout);

  std::vector<std::shared_ptr<Line>> lines;
  std::function<void(error_code, Socket)> welcome = [&](error_code /*error*/, Socket socket) {
    const auto line = std::make_shared<BeastLine>(std::move(socket), [](Bytes /*message*/) {}, Span{});
    line->stream.accept();
    line->read();
    lines.push_back(line);
    acceptor.async_accept(welcome);
  };
  acceptor.async_accept(welcome);

  Moment due = std::chrono::steady_clock::now();
  for (int group = 0;; group = (group + 1) % groups) {
    context.run_until(due += period / groups);
    for (std::size_t i = group; i < lines.size(); i += groups) lines[i]->send(Buffer(bytes));
  }
}

}  // namespace parlor::bench
