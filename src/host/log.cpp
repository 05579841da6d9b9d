#include "host/log.hpp"

#include <spdlog/async.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <array>
#include <nlohmann/json.hpp>

namespace parlor {

namespace {

constexpr const char* log_name = "parlor";
constexpr std::size_t lines_kept_waiting = 2048;

spdlog::level::level_enum level_of(Severity severity) {
  return std::array{spdlog::level::info, spdlog::level::warn,
                    spdlog::level::err}[std::to_underlying(severity)];
}

}  // namespace

void log_event(Severity severity, std::string_view event, std::initializer_list<LogField> fields) {
  const auto logger = spdlog::get(log_name);
  if (!logger) return;
  nlohmann::ordered_json object{{"event", event}};
  for (const auto& [key, value] : fields)
    std::visit([&](auto one) { object[std::string(key)] = one; }, value);
  // The pattern has opened the object already.
  logger->log(
      level_of(severity),
      object.dump(-1, ' ', /*ensure_ascii=*/true, nlohmann::json::error_handler_t::replace).substr(1));
}

Log::Log(Severity least) {
  spdlog::init_thread_pool(lines_kept_waiting, 1);
  const auto logger = spdlog::create_async_nb<spdlog::sinks::stderr_sink_mt>(log_name);
  logger->set_level(level_of(least));
  logger->set_pattern(R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v)", spdlog::pattern_time_type::utc);
}

Log::~Log() { spdlog::shutdown(); }

}  // namespace parlor
