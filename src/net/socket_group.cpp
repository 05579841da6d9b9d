#include "net/socket_group.hpp"

#include <algorithm>
#include <boost/asio/post.hpp>

namespace parlor {

namespace {

/// Another room's tick may come between two runs, so none waits for all of a hundred sockets.
constexpr std::ptrdiff_t sockets_in_a_run = 25;

}  // namespace

void SocketGroup::remove(Member& member) {
  std::erase(senders_, &member);
  close(member);
}

void SocketGroup::send_soon(Member& member) {
  senders_.push_back(&member);
  if (!std::exchange(is_sending_, true))
    boost::asio::post(strand_, [self = shared_from_this()] { self->send_some(); });
}

void SocketGroup::send_some() {
  const auto began = std::chrono::steady_clock::now();
  const auto end = senders_.begin() + std::min(sockets_in_a_run, std::ssize(senders_));
  std::for_each(senders_.begin(), end, [](Member* member) { member->on_writable(); });
  senders_.erase(senders_.begin(), end);
  time_sending_ += std::chrono::steady_clock::now() - began;
  is_sending_ = !senders_.empty();
  if (is_sending_) boost::asio::post(strand_, [self = shared_from_this()] { self->send_some(); });
}

}  // namespace parlor
