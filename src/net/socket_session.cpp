#include <boost/asio/bind_executor.hpp>
#include <boost/beast/websocket.hpp>
#include <deque>
#include <tuple>
#include <utility>

#include "host/client_session.hpp"
#include "net/http_headers.hpp"
#include "net/loop_pool.hpp"
#include "net/sessions.hpp"

namespace parlor {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace websocket = beast::websocket;

namespace {

/// Close codes from 4000 are for applications.
constexpr int first_close_code = 4000;
constexpr std::chrono::seconds closing_time{3};
constexpr std::size_t congested_at_messages = 8;
constexpr std::size_t congested_at_bytes = std::size_t{128} * 1024;
constexpr std::size_t max_queued_bytes = std::size_t{1} << 20U;
/// Without a small send buffer, the kernel would queue minutes of stale views on a stalled connection.
constexpr int kernel_buffer_bytes = 16 * 1024;

class SocketSession final : public Connection, public std::enable_shared_from_this<SocketSession> {
 public:
  SocketSession(Socket socket, std::shared_ptr<RoomHandle> handle, StrandExecutor strand)
      : handle_(std::move(handle)),
        strand_(std::move(strand)),
        stream_(std::move(socket)),
        deadline_(stream_.get_executor()),
        inbox_(handle_->context.limits.message_bytes + 1) {}

  void accept(const Upgrade& upgrade) {
    admission_ = upgrade.admission;
    beast::error_code ignored;
    std::ignore =
        stream_.next_layer().set_option(asio::socket_base::send_buffer_size(kernel_buffer_bytes), ignored);
    stream_.set_option(websocket::stream_base::decorator(
        [](websocket::response_type& response) { response.set(beast::http::field::date, http_date()); }));
    stream_.binary(true);
    stream_.auto_fragment(false);
    // Beast's own limit would close without giving a reason.
    stream_.read_message_max(0);
    stream_.control_callback([this](websocket::frame_type /*kind*/, beast::string_view /*payload*/) {
      if (!control_frames_.spend(handle_->context.loop.now())) hang_up();
    });
    stream_.async_accept(upgrade.request,
                         asio::bind_executor(strand_, [self = shared_from_this()](beast::error_code error) {
                           if (error) return;
                           if (self->admission_.crowded) return self->close(Dismissal::crowded);
                           self->session_ = std::make_shared<ClientSession>(self->handle_, *self);
                           self->read();
                         }));
  }

  void send(Buffer message) override {
    if (closing_) return;
    if (queued_bytes_ > max_queued_bytes) return hang_up();
    queued_bytes_ += message.size();
    queue_.push_back(std::move(message));
    if (queue_.size() == 1) write();
  }

  [[nodiscard]] bool congested() const override {
    return queue_.size() >= congested_at_messages || queued_bytes_ >= congested_at_bytes;
  }

  void close(Dismissal why) override {
    if (std::exchange(closing_, true)) return;
    ++handle_->context.meters.dismissed[index(why)];
    const std::string_view name = name_of(why);
    const auto code = static_cast<websocket::close_code>(first_close_code + std::to_underlying(why));
    stream_.async_close(
        {code, beast::string_view(name.data(), name.size())},
        asio::bind_executor(strand_, [self = shared_from_this()](beast::error_code) { self->hang_up(); }));
    deadline_.expires_after(closing_time);
    deadline_.async_wait(
        asio::bind_executor(strand_, [self = shared_from_this()](beast::error_code) { self->hang_up(); }));
  }

 private:
  void read() {
    stream_.async_read_some(
        asio::buffer(inbox_) + received_,
        asio::bind_executor(strand_, [self = shared_from_this()](beast::error_code error, std::size_t size) {
          self->on_read(error, size);
        }));
  }

  void on_read(beast::error_code error, std::size_t size) {
    if (error || closing_) return session_->end();
    received_ += size;
    if (stream_.got_text()) return session_->dismiss(Dismissal::malformed);
    // The inbox is one byte larger than the limit, so a full one is refused without reading the rest.
    if (stream_.is_message_done() || received_ == inbox_.size())
      session_->receive({inbox_.data(), std::exchange(received_, 0)});
    if (!closing_) read();
  }

  void write() {
    stream_.async_write(
        asio::buffer(queue_.front()),
        asio::bind_executor(strand_, [self = shared_from_this()](beast::error_code error, std::size_t) {
          if (self->closing_) return;
          if (error) return self->hang_up();
          self->queued_bytes_ -= self->queue_.front().size();
          self->queue_.pop_front();
          if (!self->queue_.empty()) self->write();
        }));
  }

  void hang_up() {
    closing_ = true;
    deadline_.cancel();
    beast::error_code ignored;
    std::ignore = stream_.next_layer().close(ignored);
  }

  std::shared_ptr<RoomHandle> handle_;
  StrandExecutor strand_;
  Admission admission_;
  TokenBucket control_frames_{limits::control_frames};
  websocket::stream<Socket, /*deflateSupported=*/false> stream_;
  asio::steady_timer deadline_;
  Buffer inbox_;
  std::size_t received_ = 0;
  std::deque<Buffer> queue_;
  std::size_t queued_bytes_ = 0;
  bool closing_ = false;
  std::shared_ptr<ClientSession> session_;
};

}  // namespace

void serve_websocket(Socket socket, Upgrade upgrade, std::shared_ptr<RoomHandle> handle) {
  const auto& strand = dynamic_cast<AsioStrand&>(*handle->strand);
  beast::error_code gone;
  const auto protocol = socket.local_endpoint(gone).protocol();
  if (gone) return;
  asio::post(strand.executor(),
             [moved = Socket(strand.home(), protocol, socket.release()), upgrade = std::move(upgrade),
              handle = std::move(handle), executor = strand.executor()]() mutable {
               std::make_shared<SocketSession>(std::move(moved), handle, executor)->accept(upgrade);
             });
}

}  // namespace parlor
