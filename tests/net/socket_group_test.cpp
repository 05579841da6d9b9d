#include "net/socket_group.hpp"

#include <gtest/gtest.h>

#include <boost/asio/read.hpp>
#include <boost/asio/write.hpp>

#include "net/process.hpp"

namespace parlor {
namespace {

/// One real connection on the loopback address. The group's end reads four bytes at a time.
class GroupedSocket : public testing::Test, public SocketGroup::Member {
 protected:
  GroupedSocket() {
    boost::asio::basic_socket_acceptor<boost::asio::ip::tcp, Executor> acceptor(
        context, {boost::asio::ip::address_v4::loopback(), 0});
    peer.connect(acceptor.local_endpoint());
    group->add(acceptor.accept(), *this);
  }
  void TearDown() override {
    if (!has_ended) group->remove(*this);
  }

  bool on_readable() override {
    std::array<char, 4> bytes{};
    SocketGroup::ErrorCode error;
    const std::size_t size = group->read(*this, boost::asio::buffer(bytes), error);
    received.append(bytes.data(), size);
    has_ended = error && error != boost::asio::error::would_block;
    if (has_ended) group->remove(*this);
    return size < bytes.size();
  }
  void on_writable() override { ++times_writable; }

  void peer_sends(std::string_view text) { boost::asio::write(peer, boost::asio::buffer(text)); }
  /// The limit is only for a hang.
  void run_until(const std::function<bool()>& done) {
    while (!done()) ASSERT_GT(context.run_one_for(std::chrono::seconds(20)), 0U);
  }

  boost::asio::io_context context;
  boost::asio::executor_work_guard<Executor> more_work{context.get_executor()};
  std::shared_ptr<SocketGroup> group = SocketGroup::open(
      context, StrandExecutor(MovableExecutor{
                   &context, std::make_shared<std::atomic<boost::asio::io_context*>>(&context)}));
  Socket peer{context};
  std::string received;
  bool has_ended = false;
  int times_writable = 0;
};

TEST_F(GroupedSocket, AllThatCameIsReadAndThenTheEndThatCameWithIt) {
  peer_sends("one packet");
  peer.close();
  run_until([&] { return has_ended; });
  EXPECT_EQ(received, "one packet");
}

TEST_F(GroupedSocket, DeferredReadsWaitUntilTheyAreAskedForOrNoLongerDeferred) {
  if (on_windows) GTEST_SKIP() << "Windows never defers";
  group->defer_reads(true);
  context.poll();
  peer_sends("abc");
  context.poll();
  EXPECT_EQ(received, "");
  while (received.empty()) group->read_deferred();
  EXPECT_EQ(received, "abc");

  peer_sends("def");
  group->defer_reads(false);
  run_until([&] { return received == "abcdef"; });
  // Before the first wait has heard that it was cancelled.
  group->defer_reads(true);
  group->defer_reads(false);
  peer_sends("g");
  run_until([&] { return received == "abcdefg"; });
}

TEST_F(GroupedSocket, AFullSocketSaysWhenItHasRoomAgain) {
  std::vector<char> block(1 << 16);
  std::size_t written = 0;
  for (SocketGroup::ErrorCode full; !full;) written += group->write(*this, boost::asio::buffer(block), full);
  group->watch_for_room(*this, true);
  block.resize(written);
  boost::asio::read(peer, boost::asio::buffer(block));
  run_until([&] { return times_writable > 0; });
}

}  // namespace
}  // namespace parlor
