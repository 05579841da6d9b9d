// The host's log: a JSON object a line, on standard error. No token, password, key or room code goes in it.

#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <utility>
#include <variant>

namespace parlor {

enum class Severity : std::uint8_t { info, warning, error };
constexpr std::array<std::string_view, 3> severity_names{"info", "warning", "error"};

using LogField = std::pair<std::string_view, std::variant<std::int64_t, std::string_view>>;

/// From any thread. It never waits for standard error, and loses the oldest lines if that is stuck.
void log_event(Severity severity, std::string_view event, std::initializer_list<LogField> fields = {});

/// Events are written only while one of these exists.
class Log {
 public:
  explicit Log(Severity least);
  Log(const Log&) = delete;
  Log& operator=(const Log&) = delete;
  ~Log();
};

}  // namespace parlor
