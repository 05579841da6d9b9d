#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <boost/asio/bind_executor.hpp>
#include <boost/asio/posix/basic_stream_descriptor.hpp>
#include <boost/asio/post.hpp>
#include <span>
#include <utility>

#include "core/prefetch.hpp"
#include "net/socket_group.hpp"

namespace parlor {

namespace {

int checked(int result, const char* call) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), call);
  return result;
}

std::size_t size_of(ssize_t result, SocketGroup::ErrorCode& error) {
  if (result < 0) error.assign(errno, boost::system::system_category());
  return static_cast<std::size_t>(std::max<ssize_t>(result, 0));
}

/// Edge-triggered, because epoll would otherwise look at each socket a second time, to see that it has been
/// read.
constexpr std::uint32_t reading = EPOLLIN | EPOLLRDHUP | EPOLLET;

class EpollGroup final : public SocketGroup {
 public:
  EpollGroup(boost::asio::io_context& home, StrandExecutor strand)
      : SocketGroup(std::move(strand)),
        epoll_(checked(epoll_create1(EPOLL_CLOEXEC), "epoll_create1")),
        watcher_(home, epoll_) {}
  EpollGroup(const EpollGroup&) = delete;
  EpollGroup& operator=(const EpollGroup&) = delete;
  ~EpollGroup() override {
    if (is_deferring()) ::close(epoll_);
  }

  /// Asio gives the descriptor up, or its own epoll instance would still be woken for every packet.
  void add(Socket socket, Member& member) override {
    member.polled = {socket.native_handle(), reading};
    checked(watch(EPOLL_CTL_ADD, member), "epoll_ctl");
    socket.release();
  }

  std::size_t read(Member& member, boost::asio::mutable_buffer into, ErrorCode& error) override {
    const ssize_t result = ::recv(member.polled.descriptor, into.data(), into.size(), MSG_DONTWAIT);
    if (result == 0) error = boost::asio::error::eof;
    return size_of(result, error);
  }

  std::size_t write(Member& member, boost::asio::const_buffer from, ErrorCode& error) override {
    return size_of(::send(member.polled.descriptor, from.data(), from.size(), MSG_DONTWAIT | MSG_NOSIGNAL),
                   error);
  }

  void watch_for_room(Member& member, bool on) override {
    member.polled.events = on ? reading | EPOLLOUT : reading;
    watch(EPOLL_CTL_MOD, member);
  }

  void defer_reads(bool defer) override {
    if (defer == is_deferring()) return;
    if (defer) return static_cast<void>(watcher_.release());
    watcher_.assign(epoll_);
    wait();
  }

  void read_deferred() override {
    if (is_deferring()) serve_ready();
  }

  /// Until any of the sockets is ready. It does nothing if it is waiting already.
  void wait() {
    if (is_deferring() || std::exchange(is_waiting_, true)) return;
    const auto on_ready = [this, weak = weak_from_this()](boost::system::error_code /*cancelled*/) {
      const auto alive = weak.lock();
      if (!alive) return;
      is_waiting_ = false;
      // First, in case a member throws.
      boost::asio::post(strand(), [this, alive] { wait(); });
      serve_ready();
    };
    watcher_.async_wait(Watcher::wait_read, boost::asio::bind_executor(strand(), on_ready));
  }

 private:
  using Watcher = boost::asio::posix::basic_stream_descriptor<Executor>;

  [[nodiscard]] bool is_deferring() const { return !watcher_.is_open(); }

  /// Changing a registration also reports the socket again, if it is ready.
  int watch(int operation, Member& member) const {
    epoll_event event{.events = member.polled.events, .data = {.ptr = &member}};
    return member.polled.descriptor < 0 ? 0 : epoll_ctl(epoll_, operation, member.polled.descriptor, &event);
  }

  void close(Member& member) override {
    // Closing alone would leave it registered while a child process has a copy.
    watch(EPOLL_CTL_DEL, member);
    ::close(std::exchange(member.polled.descriptor, -1));
  }

  void serve_ready() const {
    // More than any room holds. The rest would be reported by the next call.
    constexpr int batch_size = 256;
    std::array<epoll_event, batch_size> events;
    const auto ready = std::span(events).first(std::max(0, epoll_wait(epoll_, events.data(), batch_size, 0)));
    const auto member_of = [](const epoll_event& event) { return static_cast<Member*>(event.data.ptr); };
    for (const epoll_event& event : ready) prefetch_lines(member_of(event), 6);
    for (const epoll_event& event : ready) {
      Member& member = *member_of(event);
      if ((event.events & EPOLLOUT) != 0) member.on_writable();
      if (event.events == EPOLLOUT) continue;
      // An end that came with the last data needs a read of its own.
      const bool has_ended = (event.events & (EPOLLRDHUP | EPOLLHUP | EPOLLERR)) != 0;
      if (!member.on_readable() || has_ended) watch(EPOLL_CTL_MOD, member);
    }
  }

  int epoll_;
  Watcher watcher_;  ///< Owns `epoll_`, and has the room's thread wait for it, unless reads are deferred.
  bool is_waiting_ = false;
};

}  // namespace

std::shared_ptr<SocketGroup> SocketGroup::open(boost::asio::io_context& home, StrandExecutor strand) {
  auto group = std::make_shared<EpollGroup>(home, std::move(strand));
  group->wait();
  return group;
}

}  // namespace parlor
