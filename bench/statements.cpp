// What each game asks of PostgreSQL for a player-minute. docs/cluster.md gives the method.

#include <deque>

#include "bench.hpp"
#include "dungeon_generated.h"
#include "store/postgres.hpp"
#include "towers/shared/order.hpp"
#include "visitor.hpp"
#include "voxel/shared/messages.hpp"

namespace parlor::bench {

namespace {

using namespace std::chrono_literals;
using nlohmann::json;

constexpr int lone_players = 10;
constexpr auto move_period = 500ms;

struct DatabaseUse {
  double statements = 0;
  double cpu_ms = 0;
  double log_kb = 0;
};

/// The server must be on this machine, for its processes' time to be read.
DatabaseUse use_so_far(const RunningHost& node, Database& database) {
  DatabaseUse use{node.metric("parlor_database_statements_total"), 0,
                  database.select_one("SELECT (pg_current_wal_insert_lsn() - '0/0')::FLOAT8 / 1000").real(0)};
  for (const Row& session :
       database.select("SELECT pid FROM pg_stat_activity WHERE application_name LIKE 'parlor node%'"))
    use.cpu_ms += 1000 * cpu_seconds_of(session.small_number(0));
  return use;
}

/// Empty if the player does nothing at this move.
Buffer scripted_move(const std::string& game, int move) {
  if (game == "dungeon") return {static_cast<std::uint8_t>(dungeon::fb::Verb::Wait), 0, 0, 0, 0, 0};
  if (game == "towers" && move == 0) return towers::encode_order({towers::Order::Kind::pause, {}, 0});
  if (game != "voxel" || move % 2 == 1) return {};
  Buffer message;
  const voxel::BlockPos at{move, 60, 0};
  encode(voxel::Request{voxel::BoxEdit{.from = at, .to = at, .block = voxel::BlockId{1}}}, message);
  return message;
}

/// From before the players' profiles are made until their rooms have closed. With no game, an idle node.
DatabaseUse use_by(const std::string& url, const std::string& game, std::chrono::seconds duration) {
  const RunningHost node({.database = url});
  const auto database = connect_to_postgres(url, "parlor bench").value();
  Context context;
  const DatabaseUse before = use_so_far(node, *database);
  const Moment start = Moment::clock::now();
  std::deque<Visitor> players;
  while (!game.empty() && std::ssize(players) < lone_players) {
    const std::string token = node.new_profile();
    players.emplace_back(context, node,
                         Visitor::Invitation{node.new_room(token, {{"game", game}, {"start", true}}), token});
  }
  await(context, "a first view",
        [&] { return std::ranges::all_of(players, [](const Visitor& one) { return one.views() > 0; }); });
  for (int move = 0; Moment::clock::now() < start + duration; ++move) {
    for (Visitor& player : players) {
      if (const Buffer input = scripted_move(game, move); !input.empty()) player.input(input);
    }
    context.run_for(move_period);
  }
  if (!std::ranges::all_of(players, &Visitor::is_connected))
    throw std::runtime_error("a player was dismissed");
  for (Visitor& player : players) player.leave();
  context.run_for(2s);
  const DatabaseUse after = use_so_far(node, *database);
  return {after.statements - before.statements, after.cpu_ms - before.cpu_ms, after.log_kb - before.log_kb};
}

}  // namespace

void add_statements(CLI::App& app, const Print& print) {
  const auto url = std::make_shared<std::string>();
  const auto seconds = std::make_shared<int>(60);
  CLI::App* command =
      app.add_subcommand("statements", "What each game asks of PostgreSQL for a player-minute");
  command->add_option("--database", *url, "One that is on this machine, and whose content does not matter")
      ->envname("PARLOR_TEST_DATABASE")
      ->required();
  command->add_option("--seconds", *seconds, "For each game")
      ->check(CLI::Range(5, 600))
      ->capture_default_str();
  command->callback([=] {
    const std::chrono::seconds duration(*seconds);
    const DatabaseUse idle = use_by(*url, "", duration);
    const auto describe = [&](const DatabaseUse& use, const DatabaseUse& less, int players) {
      const double minutes = players * *seconds / 60.0;
      return json{{"statements", (use.statements - less.statements) / minutes},
                  {"cpu_ms", (use.cpu_ms - less.cpu_ms) / minutes},
                  {"log_kb", (use.log_kb - less.log_kb) / minutes}};
    };
    json figures{{"idle_node", describe(idle, {}, 1)}};
    for (const char* game : {"royale", "voxel", "calabash", "dungeon", "towers"})
      figures[game] = describe(use_by(*url, game, duration), idle, lone_players);
    print(figures);
  });
}

}  // namespace parlor::bench
