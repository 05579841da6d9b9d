#pragma once

#include <atomic>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/strand.hpp>
#include <memory>

namespace parlor {

/// Naming the executor's type saves a virtual call and an allocation for every operation.
using Executor = boost::asio::io_context::executor_type;
using Socket = boost::asio::basic_stream_socket<boost::asio::ip::tcp, Executor>;

/// An Asio executor that posts to whichever context is its target at the time.
struct MovableExecutor {
  boost::asio::io_context* home;
  std::shared_ptr<std::atomic<boost::asio::io_context*>> target;

  [[nodiscard]] boost::asio::execution_context& query(
      boost::asio::execution::context_t /*property*/) const noexcept {
    return *home;
  }
  static constexpr auto query(boost::asio::execution::blocking_t /*property*/) noexcept {
    return boost::asio::execution::blocking_t::never;
  }
  // Beast asks for these. There is nothing to count, since every loop runs until it is stopped.
  void on_work_started() const noexcept {}
  void on_work_finished() const noexcept {}
  template <class Function>
  void execute(Function function) const {
    target->load()->get_executor().post(std::move(function), std::allocator<void>());
  }

  friend bool operator==(const MovableExecutor&, const MovableExecutor&) noexcept = default;
};

using StrandExecutor = boost::asio::strand<MovableExecutor>;

}  // namespace parlor
