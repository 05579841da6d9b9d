// Runs another program and reads its output. Each system has its own source for `Pipe` and the functions.

#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "host/loop.hpp"

namespace parlor {

/// A program's path, and its arguments.
using CommandLine = std::vector<std::string>;

/// Its path, if it is on the PATH or where its installer puts it.
std::optional<std::string> find_program(const std::string& name);
/// For the system's shell to run.
CommandLine shell_command(const std::string& text);

/// The program and all that it starts are stopped when this is destroyed, or however Parlor ends.
class ChildProcess {
 public:
  /// Each is called on the loop, and none after the process has been destroyed, which any of them may do.
  struct Listener {
    std::function<void(const std::string&)> on_line;  ///< Of standard output or error.
    std::function<void()> on_exit;  ///< Also if it could not be started.
  };

  ChildProcess(Loop& loop, const CommandLine& command, Listener listener);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

 private:
  /// A running program's output.
  class Pipe {
   public:
    virtual ~Pipe() = default;
    /// Blocks. Zero at the end.
    virtual std::size_t read(std::span<char> bytes) = 0;
    /// Called once, from another thread than `read`.
    virtual void stop_program() = 0;
  };
  class SystemPipe;
  struct Mailbox;

  /// Null if it cannot be started.
  static std::shared_ptr<Pipe> start(const CommandLine& command);

  std::shared_ptr<Mailbox> mailbox_;
  std::shared_ptr<Pipe> pipe_;
};

}  // namespace parlor
