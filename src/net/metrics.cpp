#include <fmt/format.h>

#include <algorithm>

#include "net/site.hpp"

namespace parlor {

namespace {

/// Label values are ids from the code, and need no escaping.
class MetricsText {
 public:
  void family(std::string_view name, std::string_view type, std::string_view help) {
    name_ = name;
    text += fmt::format("# HELP parlor_{0} {2}\n# TYPE parlor_{0} {1}\n", name, type, help);
  }
  void sample(auto value, std::string_view suffix = {}) {
    text += fmt::format("parlor_{}{} {}\n", name_, suffix, value);
  }
  void histogram(const Histogram& times, std::string_view game) {
    for (std::size_t bucket = 0; bucket < Histogram::bounds_ms.size(); ++bucket)
      sample(times.up_to(bucket),
             fmt::format(R"(_bucket{{game="{}",le="{}"}})", game, Histogram::bounds_ms[bucket] / 1000));
    const std::uint64_t count = times.count();
    sample(count, fmt::format(R"(_bucket{{game="{}",le="+Inf"}})", game));
    sample(times.total_ms() / 1000, fmt::format(R"(_sum{{game="{}"}})", game));
    sample(count, fmt::format(R"(_count{{game="{}"}})", game));
  }

  std::string text;

 private:
  std::string_view name_;
};

}  // namespace

std::string write_metrics(const Host& host, const RateLimits& rate_limits) {
  MetricsText out;
  const auto sum_by_game = [&](const auto& amount_in) {
    for (const auto& game : host.games()) {
      std::int64_t sum = 0;
      for (const auto& [code, room] : host.rooms()) sum += room.game == game.get() ? amount_in(room) : 0;
      out.sample(sum, fmt::format(R"({{game="{}"}})", game->id()));
    }
  };
  out.family("rooms", "gauge", "Rooms that are open.");
  sum_by_game([](const Listing& /*room*/) { return 1; });
  out.family("players", "gauge", "People who are connected to a room.");
  sum_by_game(
      [](const Listing& room) { return std::ranges::count_if(room.info.members, &MemberInfo::connected); });
  out.family("connections", "gauge", "Open connections, HTTP and WebSocket.");
  out.sample(rate_limits.connections.taken());
  out.family("transit_bytes", "gauge", "The size of the files on their way in or out.");
  out.sample(rate_limits.transit.taken());

  out.family("tick_load", "gauge",
             "The share of its time that the least busy real-time thread spends on ticks.");
  out.sample(host.lowest_load());

  if (const Cluster* cluster = host.cluster()) {
    out.family("database_statements_total", "counter", "Round trips to PostgreSQL.");
    out.sample(cluster->statements_sent());
  }

  const Meters& meters = host.meters();
  out.family("tick_late_seconds", "histogram", "From when a step of a match was due to when it began.");
  for (const auto& [game, times] : meters.ticks) out.histogram(times.late, game);
  out.family("tick_seconds", "histogram", "How long a step took, with its inputs and its views.");
  for (const auto& [game, times] : meters.ticks) out.histogram(times.took, game);
  out.family("dismissals_total", "counter", "Sockets that the host has closed.");
  for (std::size_t why = 0; why < dismissals; ++why)
    out.sample(meters.dismissed[why].load(),
               fmt::format(R"({{reason="{}"}})", name_of(static_cast<Dismissal>(why))));
  return out.text;
}

}  // namespace parlor
