#include <boost/asio/bind_executor.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/websocket.hpp>
#include <boost/container/small_vector.hpp>
#include <utility>

#include "core/prefetch.hpp"
#include "host/client_session.hpp"
#include "net/http_headers.hpp"
#include "net/loop_pool.hpp"
#include "net/sessions.hpp"
#include "net/websocket_frames.hpp"

namespace parlor {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace websocket = beast::websocket;

namespace {

/// Close codes from 4000 are for applications.
constexpr unsigned first_close_code = 4000;
constexpr std::chrono::seconds closing_time{3};
constexpr std::size_t congested_at_messages = 8;
constexpr std::size_t congested_at_bytes = std::size_t{128} * 1024;
constexpr std::size_t max_queued_bytes = std::size_t{1} << 20U;
/// A larger buffer is freed once it is empty.
constexpr std::size_t buffer_bytes_kept = std::size_t{16} * 1024;
/// Without a small send buffer, the kernel would queue minutes of stale views on a stalled connection.
constexpr int kernel_buffer_bytes = 16 * 1024;

class SocketSession final : public Connection,
                            private SocketGroup::Member,
                            private FrameReader::Listener,
                            public std::enable_shared_from_this<SocketSession> {
 public:
  SocketSession(std::shared_ptr<RoomHandle> handle, AsioStrand& strand, Admission admission)
      : group_(strand.sockets()),
        frames_(handle->context.limits.message_bytes),
        handle_(std::move(handle)),
        deadline_(strand.home()),
        admission_(std::move(admission)) {}
  SocketSession(const SocketSession&) = delete;
  SocketSession& operator=(const SocketSession&) = delete;
  ~SocketSession() override { close_socket(); }

  void start(Socket socket, SocketSource source) {
    group_->add(std::move(socket), *this);
    is_open_ = true;
    live_until(TimePoint::max());
    if (admission_.crowded) return close(Dismissal::crowded);
    session_ = std::make_shared<ClientSession>(handle_, *this, std::move(source));
  }

  void send(Bytes message) override {
    if (unsent_bytes() > max_queued_bytes) hang_up();
    if (!is_closing_) queue(Opcode::binary, message);
  }

  [[nodiscard]] bool congested() const override {
    return unsent_messages_ >= congested_at_messages || unsent_bytes() >= congested_at_bytes;
  }

  void close(Dismissal why) override {
    if (std::exchange(is_closing_, true)) return;
    ++handle_->context.meters.dismissed[index(why)];
    const unsigned code = first_close_code + std::to_underlying(why);
    Buffer farewell{static_cast<std::uint8_t>(code >> 8U), static_cast<std::uint8_t>(code)};
    std::ranges::copy(name_of(why), std::back_inserter(farewell));
    queue(Opcode::close, farewell);
    live_until(handle_->context.loop.now() + closing_time);
  }

 private:
  /// The wait for this deadline is what owns the session. `hang_up` cuts it short.
  void live_until(TimePoint deadline) {
    deadline_.expires_at(deadline);
    deadline_.async_wait(
        asio::bind_executor(group_->strand(), [self = shared_from_this()](beast::error_code) {
          if (self->session_) self->session_->end();
        }));
  }

  bool on_readable() override {
    if (!is_open_) return true;
    // The system call gives it time to arrive.
    if (session_) prefetch(*session_);
    std::array<std::uint8_t, 4096> bytes;
    beast::error_code error;
    const std::size_t size = group_->read(*this, asio::buffer(bytes), error);
    if (error && error != asio::error::would_block) hang_up();
    frames_.feed(Bytes(bytes).first(size), *this);
    return size < bytes.size();
  }

  void on_frame(Opcode opcode, Bytes payload) override {
    if (opcode == Opcode::close) {
      // The answer repeats the code.
      if (!is_closing_) queue(Opcode::close, payload.first(payload.size() >= 2 ? 2 : 0));
      on_writable();
      return hang_up();
    }
    if (is_closing_) return;
    if (opcode == Opcode::binary) return session_->receive(payload);
    if (opcode == Opcode::text) return close(Dismissal::malformed);
    if (!control_frames_.spend(handle_->context.loop.now())) return hang_up();
    if (opcode == Opcode::ping) queue(Opcode::pong, payload);
  }

  void on_oversized() override { close(Dismissal::oversized); }
  void on_protocol_error() override { close(Dismissal::malformed); }

  [[nodiscard]] std::size_t unsent_bytes() const { return unsent_.size() - sent_; }

  void queue(Opcode opcode, Bytes payload) {
    std::array<std::uint8_t, max_frame_header_bytes> header{};
    unsent_.insert(unsent_.end(), header.data(),
                   header.data() + write_frame_header(opcode, payload.size(), header));
    unsent_.insert(unsent_.end(), payload.data(), payload.data() + payload.size());
    if (unsent_messages_++ == 0 && is_open_) group_->send_soon(*this);
  }

  void on_writable() override {
    if (!is_open_ || unsent_bytes() == 0) return;
    beast::error_code error;
    sent_ += group_->write(*this, asio::buffer(unsent_.data() + sent_, unsent_bytes()), error);
    // Any other error has ended the connection, which the next read will report.
    const bool has_more = unsent_bytes() > 0 && (!error || error == asio::error::would_block);
    if (std::exchange(waits_for_room_, has_more) != has_more) group_->watch_for_room(*this, has_more);
    if (!has_more) {
      unsent_.clear();
      if (unsent_.capacity() > buffer_bytes_kept) unsent_.shrink_to_fit();
      sent_ = unsent_messages_ = 0;
    } else if (sent_ > unsent_bytes()) {
      unsent_.erase(unsent_.begin(), unsent_.begin() + static_cast<std::ptrdiff_t>(std::exchange(sent_, 0)));
    }
  }

  void hang_up() {
    is_closing_ = true;
    deadline_.cancel();
    close_socket();
  }

  void close_socket() {
    if (std::exchange(is_open_, false)) group_->remove(*this);
  }

  // What every message uses comes first, in a few cache lines.
  bool is_open_ = false;
  bool is_closing_ = false;
  bool waits_for_room_ = false;
  std::size_t sent_ = 0;  ///< How much of the start of `unsent_` has gone.
  std::size_t unsent_messages_ = 0;  ///< Those that were queued since all was last sent.
  boost::container::small_vector<std::uint8_t, 96> unsent_;
  std::shared_ptr<SocketGroup> group_;
  FrameReader frames_;
  std::shared_ptr<ClientSession> session_;

  std::shared_ptr<RoomHandle> handle_;
  asio::steady_timer deadline_;
  Admission admission_;
  TokenBucket control_frames_{limits::control_frames};
};

void move_to_room(Socket socket, Admission admission, SocketSource source,
                  std::shared_ptr<RoomHandle> handle) {
  auto& strand = dynamic_cast<AsioStrand&>(*handle->strand);
  beast::error_code gone;
  const auto protocol = socket.local_endpoint(gone).protocol();
  if (gone || socket.set_option(asio::socket_base::send_buffer_size(kernel_buffer_bytes), gone)) return;
  asio::post(strand.executor(),
             [moved = Socket(strand.home(), protocol, socket.release()), admission = std::move(admission),
              source = std::move(source), handle = std::move(handle), &strand]() mutable {
               std::make_shared<SocketSession>(handle, strand, std::move(admission))
                   ->start(std::move(moved), std::move(source));
             });
}

}  // namespace

void serve_websocket(Socket socket, Upgrade upgrade, std::shared_ptr<RoomHandle> handle) {
  const auto stream =
      std::make_shared<websocket::stream<Socket, /*deflateSupported=*/false>>(std::move(socket));
  stream->set_option(websocket::stream_base::decorator(
      [](websocket::response_type& response) { response.set(beast::http::field::date, http_date()); }));
  stream->async_accept(upgrade.request,
                       [stream, admission = std::move(upgrade.admission), source = std::move(upgrade.source),
                        handle = std::move(handle)](beast::error_code error) mutable {
                         if (!error)
                           move_to_room(std::move(stream->next_layer()), std::move(admission),
                                        std::move(source), std::move(handle));
                       });
}

}  // namespace parlor
