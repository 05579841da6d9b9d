// The workload that docs/performance.md describes. The clock runs only round the calls that a host makes on a
// match; making up inputs, keeping players alive and decoding views to count what they hold are outside it.

#include <stdexcept>

#include "bench.hpp"
#include "royale/bench/scripted_client.hpp"
#include "royale/io/rules_file.hpp"
#include "royale/match.hpp"
#include "royale/shared/view_codec.hpp"
#include "royale/sim/arena.hpp"
#include "royale/sim/loot.hpp"
#include "royale/sim/spawning.hpp"
#include "royale/sim/systems.hpp"
#include "store/replay_file.hpp"

namespace parlor::bench {

namespace {

using namespace parlor::royale;
using namespace std::chrono_literals;

constexpr int warm_up_seconds = 20;
constexpr int measured_seconds = 60;
constexpr float brawl_width = 3000;
/// A smaller one might have no open ground in it.
constexpr int smallest_pen = 1000;
constexpr int largest_pen = 100'000;
constexpr std::size_t clients_decoded = 100;
/// The byte that a room adds to each message.
constexpr std::size_t room_suffix = 1;
constexpr WeaponId pistol{1};

struct RoyaleWorkload {
  int players = 100;
  std::optional<float> pen;  ///< The side of a square that everybody is kept in.
  bool bots = false;
  int team_size = 1;
  std::string ruleset = "modern";

  [[nodiscard]] const Rules& rules() const {
    return ruleset == "classic" ? default_rule_sets().classic : default_rule_sets().modern;
  }
};

Rules bench_rules(const RoyaleWorkload& workload) {
  const int players = workload.players;
  Rules rules = workload.rules();
  // The peers were measured on 10,000 px, and a wider map would be less work.
  rules.map.scale = 1;
  rules.map.size *=
      std::sqrt(std::max(1.0F, static_cast<float>(players) / static_cast<float>(rules.max_players)));
  rules.weapons[index(pistol)].fire_time = rules.ticks(0.1F);
  rules.zone.front().wait = rules.ticks(3600);
  // Enough that nobody dies between two top-ups.
  rules.player.health = 10'000;
  return rules;
}

Box pen_of(const RoyaleWorkload& workload, const Map& map) {
  return Box::around({map.size() / 2, map.size() / 2},
                     std::min(workload.pen.value_or(map.size()), map.size()) / 2);
}

/// The usual map and loot, with players anywhere in the pen: fair spawns do not matter here.
World open(const RoyaleWorkload& workload, const Rules& rules) {
  World world(rules, generate_arena(std::min(workload.players, rules.max_players), 1, rules).value().map, 1);
  Random random(1);
  const auto place_in = [&](const Box& area) {
    for (;;) {
      const float x = random.between(area.min.x, area.max.x);
      const TilePos tile = world.map->tile_of({x, random.between(area.min.y, area.max.y)});
      if (world.terrain.is_open(tile)) return world.map->centre_of(tile);
    }
  };
  while (std::ssize(world.players) < workload.players) {
    add_team(world, std::vector(workload.team_size, place_in(pen_of({}, *world.map))));
  }
  lay_out_loot(world);
  park_cars(world);
  if (workload.pen) {
    for (Player& player : world.players) player.body.position = place_in(pen_of(workload, *world.map));
  }
  open_zone(world);
  index_players(world);
  index_world(world);
  return world;
}

class Trial {
 public:
  Trial(const RoyaleWorkload& workload, const Rules& rules)
      : rules_(rules), match_(open(workload, rules), Difficulty::normal) {
    pen_ = pen_of(workload, *world().map);
    for (const Seat seat : world().seats) {
      match_.join({.name = world()[seat].name});
      match_.connect(seat);
      match_.note_latency(seat, 50ms);
      clients_.emplace_back(rules, index(seat));
      if (index(seat) < clients_decoded) decoders_.emplace_back(rules);
    }
    inputs_.resize(clients_.size());
    views_.resize(clients_.size());
  }

  /// The most that any client is sent before it can draw: the match info and the first view.
  std::size_t join() {
    std::size_t most = 0;
    for (const Seat seat : world().seats) {
      Buffer match_info;
      match_.write_view(seat, match_info);
      match_.write_view(seat, views_[index(seat)]);
      most = std::max(most, match_info.size() + views_[index(seat)].size() + 2 * room_suffix);
    }
    read_views();
    return most;
  }

  void play(int seconds) {
    totals = {};
    for (int view = 0; view < seconds * rules_.tick_rate / rules_.send_interval; ++view) {
      top_up();
      for (const Seat seat : world().seats) {
        const Vec2 position = world()[seat].body.position;
        if (!pen_.contains(position)) clients_[index(seat)].head_along(pen_.centre() - position);
        inputs_[index(seat)] = clients_[index(seat)].next_message(since_start(world().tick));
      }
      const double start = cpu_ms();
      do_the_hosts_work();
      totals.cpu_ms += cpu_ms() - start;
      read_views();
    }
  }

  struct Totals {
    double cpu_ms = 0;
    double bytes = 0;
    double others_seen = 0;
    double others_in_box = 0;
    double views_decoded = 0;
    double bullets = 0;
    double replay_bytes = 0;
  } totals;

  World& world() { return match_.world(); }

 private:
  void do_the_hosts_work() {
    for (const Seat seat : world().seats) {
      if (!match_.input(seat, inputs_[index(seat)])) throw std::runtime_error("an input was refused");
    }
    for (Ticks i = 0; i < rules_.send_interval; ++i) {
      match_.step();
      if (const auto segment = recording_.follow())
        totals.replay_bytes += static_cast<double>(replay_segment(*segment).size());
    }
    for (const Seat seat : world().seats) match_.write_view(seat, views_[index(seat)]);
  }

  void top_up() {
    const auto full = static_cast<std::uint16_t>(rules_[pistol].magazine);
    for (Player& player : world().players) {
      Body& body = player.body;
      body.inventory.held = Slot::first_gun;
      if (body.inventory[Slot::first_gun].loaded < 2) body.inventory[Slot::first_gun] = {pistol, full};
      if (body.health < rules_.player.health / 2) body.health = rules_.player.health;
    }
  }

  void read_views() {
    for (const Seat seat : world().seats) {
      Buffer& view = views_[index(seat)];
      totals.bytes += static_cast<double>(view.size() + room_suffix);
      totals.bullets += world().tick - world()[seat].attacked_at < rules_.send_interval ? 1 : 0;
      if (index(seat) < decoders_.size()) {
        ViewDecoder& decoder = decoders_[index(seat)];
        if (!decoder.decode(Bytes(view).first(view.size() - 1)))
          throw std::runtime_error("a view did not decode");
        const Box box = Box::around(world()[seat].body.position, rules_.view.size / 2);
        const auto in_box = std::ranges::count_if(
            world().players, [&](const Player& one) { return box.contains(one.body.position); });
        totals.others_seen += static_cast<double>(decoder.snapshot().players.size());
        totals.others_in_box += static_cast<double>(in_box) - 1;
        ++totals.views_decoded;
      }
      view.clear();
    }
  }

  const Rules& rules_;
  RoyaleMatch match_;
  Segmenter recording_{match_.recorder()};
  Box pen_;
  std::vector<ScriptedClient> clients_;
  std::vector<ViewDecoder> decoders_;
  std::vector<Buffer> inputs_;
  std::vector<Buffer> views_;
};

nlohmann::json time_bots(const RoyaleWorkload& workload) {
  const Rules& rules = workload.rules();
  auto world = create_world({workload.players / workload.team_size, workload.team_size, 1, 1}, rules);
  if (!world) throw std::runtime_error(world.error().text());
  RoyaleMatch match(std::move(*world), std::nullopt);
  const double start = cpu_ms();
  double busiest = 0;
  while (!match.outcome()) {
    const double second_start = cpu_ms();
    for (int tick = 0; tick < rules.tick_rate; ++tick) match.step();
    busiest = std::max(busiest, cpu_ms() - second_start);
  }
  const double seconds = rules.seconds(since_start(match.world().tick));
  return {{"players", match.world().players.size()},
          {"game_seconds", seconds},
          {"times_real_time", 1000 * seconds / (cpu_ms() - start)},
          {"times_real_time_busiest_second", 1000 / busiest},
          {"rss_mb", peak_rss_mb()}};
}

nlohmann::json measure(const RoyaleWorkload& workload) {
  if (workload.bots) return time_bots(workload);
  const Rules rules = bench_rules(workload);
  Trial trial(workload, rules);
  const std::size_t join_bytes = trial.join();
  trial.play(warm_up_seconds);
  trial.play(measured_seconds);

  const Trial::Totals& totals = trial.totals;
  const std::size_t players = trial.world().players.size();
  return {{"players", players},
          {"ruleset", workload.ruleset},
          {"brawl", workload.pen == brawl_width},
          {"pen_px", workload.pen.value_or(rules.map.size)},
          {"cpu_ms_per_game_second", totals.cpu_ms / measured_seconds},
          {"bytes_per_client_second", totals.bytes / measured_seconds / static_cast<double>(players)},
          {"others_in_view", totals.others_seen / totals.views_decoded},
          {"others_in_view_box", totals.others_in_box / totals.views_decoded},
          {"bullets_per_second", totals.bullets / measured_seconds},
          {"rss_mb", peak_rss_mb()},
          {"replay_mb_per_minute", totals.replay_bytes / 1e6 * 60 / measured_seconds},
          {"join_bytes", join_bytes}};
}

}  // namespace

void add_royale(CLI::App& app, const Print& print) {
  const auto workload = std::make_shared<RoyaleWorkload>();
  CLI::App* command = app.add_subcommand("royale", "Survival2D's host, without sockets");
  command->add_option("--players", workload->players, "The map grows with their number")
      ->check(CLI::Range(8, 2000))
      ->capture_default_str();
  command->add_option("--team-size", workload->team_size, "Play in teams")
      ->check(CLI::IsMember({1, 2, 4}))
      ->capture_default_str();
  command->add_option("--ruleset", workload->ruleset, "Which rule set to play")
      ->check(CLI::IsMember({"modern", "classic"}))
      ->capture_default_str();
  CLI::Option* pen =
      command->add_option("--pen", workload->pen, "Keep everybody inside a square of this side")
          ->option_text("PX")
          ->check(CLI::Range(smallest_pen, largest_pen));
  CLI::Option* brawl =
      command->add_flag_callback(
                 "--brawl", [=] { workload->pen = brawl_width; }, "The same as --pen 3000")
          ->excludes(pen);
  command->add_flag("--bots", workload->bots, "Instead, time a whole match of thinking bots")
      ->excludes(brawl, pen);
  command->callback([=] { print(measure(*workload)); });
}

}  // namespace parlor::bench
