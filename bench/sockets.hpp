// All that the benchmarks need of Beast. Everything is on the loopback address.

#pragma once

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <chrono>
#include <functional>
#include <memory>
#include <string>

#include "core/bytes.hpp"

namespace parlor::bench {

using Moment = std::chrono::steady_clock::time_point;
using Span = std::chrono::steady_clock::duration;

/// Runs for as long as it is asked to, whether or not it has any sockets.
struct Context : boost::asio::io_context {
  Context() : io_context(1) {}
  boost::asio::executor_work_guard<executor_type> more_work{get_executor()};
};

struct HttpCall {
  std::string method = "GET";
  std::string path;
  std::string token;
  std::string owner_key;
  std::string body;
};

/// Waits for the answer's body. It throws unless the status is one of success.
std::string fetch(int port, const HttpCall& call);

/// A WebSocket's client end.
class Line {
 public:
  using Receive = std::function<void(Bytes)>;

  /// Connected by the time it returns. Messages take `delay` longer each way.
  static std::shared_ptr<Line> dial(Context& context, int port, const std::string& path, Receive receive,
                                    Span delay = {});
  virtual ~Line() = default;

  virtual void send(Buffer message) = 0;
  /// With no farewell. Nothing more is received.
  virtual void cut() = 0;
  [[nodiscard]] virtual bool is_open() const = 0;
};

/// The least that a host could do: it reads whatever comes, and writes `bytes` to each client once a
/// `period`, in groups that take turns as rooms do. It prints its port, and never returns.
void serve_floor(std::size_t bytes, Span period, int groups);

}  // namespace parlor::bench
