#include "net/child_process.hpp"

#include <array>
#include <mutex>
#include <thread>
#include <utility>

namespace parlor {

namespace {

constexpr std::size_t longest_line = 4096;

}  // namespace

/// The reading thread may outlive both the process object and the loop.
struct ChildProcess::Mailbox : std::enable_shared_from_this<Mailbox> {
  /// Nothing stands for the exit.
  void post(std::optional<std::string> line) {
    const std::scoped_lock lock(mutex);
    if (loop == nullptr) return;
    loop->post([self = shared_from_this(), line = std::move(line)] {
      if (self->loop != nullptr) line ? self->listener.on_line(*line) : self->listener.on_exit();
    });
  }

  void read_all(Pipe& pipe) {
    std::string line;
    std::array<char, 1024> bytes{};
    while (const std::size_t size = pipe.read(bytes)) {
      for (const char letter : std::span(bytes).first(size)) {
        const bool ends = letter == '\n' || letter == '\r';
        if (ends && !line.empty()) post(std::exchange(line, {}));
        if (!ends && line.size() < longest_line) line += letter;
      }
    }
    if (!line.empty()) post(line);
  }

  std::mutex mutex;
  Loop* loop = nullptr;  ///< Only the loop's own thread changes it.
  Listener listener;
};

ChildProcess::ChildProcess(Loop& loop, const CommandLine& command, Listener listener)
    : mailbox_(std::make_shared<Mailbox>()), pipe_(start(command)) {
  mailbox_->loop = &loop;
  mailbox_->listener = std::move(listener);
  std::thread([mailbox = mailbox_, pipe = pipe_] {
    if (pipe) mailbox->read_all(*pipe);
    mailbox->post(std::nullopt);
  }).detach();
}

ChildProcess::~ChildProcess() {
  const std::scoped_lock lock(mailbox_->mutex);
  mailbox_->loop = nullptr;
  if (pipe_) pipe_->stop_program();
}

}  // namespace parlor
