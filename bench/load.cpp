// Rooms of Survival2D on one core, against bare sockets, or on nodes that have a core each.
// docs/performance.md and docs/cluster.md give the methods.

#include <sys/resource.h>

#include <deque>

#include "bench.hpp"
#include "core/mapped.hpp"
#include "neighbours.hpp"
#include "royale/bench/scripted_client.hpp"
#include "royale/io/rules_file.hpp"
#include "royale/shared/join_codec.hpp"
#include "royale/shared/view_codec.hpp"

namespace parlor::bench {

namespace {

using namespace std::chrono_literals;
using nlohmann::json;
using Milliseconds = std::chrono::duration<double, std::milli>;

constexpr int room_size = 100;
constexpr Span input_period = std::chrono::nanoseconds(1s) / 30;
/// Clients take turns in so many groups, which spreads their messages over the period.
constexpr int turns = 33;
constexpr auto warm_up = 5s;
/// One player in so many decodes their views, over a slow line.
constexpr int probe_spacing = 20;
constexpr auto probe_delay = 10ms;
constexpr std::size_t floor_input_bytes = 24;
constexpr std::size_t floor_view_bytes = 200;

/// Nobody dies, and everybody starts on the ground, within reach of a gun that lasts.
constexpr std::string_view lasting_rules = R"(
  game = "royale"
  version = 1
  modern.island = false
  player = { health = 10000, pickup_reach = 200 }
  weapons.pistol = { fire_time = 0.1, magazine = 999, body_damage = 1, head_damage = 1 }
  loot = { start = ["pistol"], start_reach = 201 }
  zone.phases = [{ wait = 600, shrink = 30, radius = 0, damage = 1 }])";

struct LoadWorkload {
  int rooms = 10;
  int seconds = 30;
  bool neighbours = false;
  int nodes = 0;
  std::string database;

  [[nodiscard]] int clients() const { return rooms * room_size; }
};

struct Mean {
  void add(Span time) {
    total_ms += Milliseconds(time).count();
    ++count;
  }
  [[nodiscard]] double ms() const { return total_ms / count; }

  double total_ms = 0;
  double count = 0;
};

struct Acknowledgements {
  Mean each;  ///< From sending a command to the view that acknowledges it.
  Mean whole;  ///< The same, for only the last command in each message.
};

class LoadPlayer {
 public:
  LoadPlayer(Context& context, const RunningHost& host, const Visitor::Invitation& invitation,
             std::size_t number, Acknowledgements& times)
      : visitor(context, host, invitation), script_(royale::default_rules(), number), times_(times) {
    if (invitation.delay > Span{}) visitor.on_view = [this](Bytes view) { read(view); };
  }

  void send_input() {
    if (visitor.views() == 0) return;
    const royale::Rules& rules = royale::default_rules();
    const bool arming = tick_ < 4 * rules.send_interval;
    visitor.input(script_.next_message(tick_, arming ? royale::Verb::interact : royale::Verb::none));
    tick_ += rules.send_interval;
    if (decoder_) unanswered_.insert(unanswered_.end(), rules.send_interval, Moment::clock::now());
  }

  [[nodiscard]] const royale::Snapshot* snapshot() const {
    return decoder_ ? &decoder_->snapshot() : nullptr;
  }

  Visitor visitor;

 private:
  void read(Bytes message) {
    const Bytes content = message.first(message.size() - 1);
    if (royale::MessageKind{message.back()} == royale::MessageKind::match_info) {
      rules_ = royale::decode_join(content).value().rules;
      decoder_.emplace(rules_);
      return;
    }
    if (!decoder_->decode(content)) throw std::runtime_error("a view did not decode");
    for (std::uint32_t done = 0; done < decoder_->news().commands_done; ++done) {
      const Span taken = Moment::clock::now() - unanswered_.at(0);
      times_.each.add(taken);
      unanswered_.pop_front();
      if (unanswered_.size() % rules_.send_interval == 0) times_.whole.add(taken);
    }
  }

  royale::ScriptedClient script_;
  royale::Ticks tick_ = 0;
  royale::Rules rules_;
  std::optional<royale::ViewDecoder> decoder_;
  std::deque<Moment> unanswered_;
  Acknowledgements& times_;
};

/// Calls `send` for each client once a period, and returns the share of a core that `server` used meanwhile.
double drive(Context& context, const Child& server, Span duration, int clients,
             const std::function<void(int)>& send) {
  const Moment start = Moment::clock::now();
  const double cpu_before = server.cpu_seconds();
  for (int turn = 0; turn * input_period / turns < duration; ++turn) {
    context.poll();
    context.run_until(start + turn * input_period / turns);
    for (int client = turn % turns; client < clients; client += turns) send(client);
  }
  return 1000 * (server.cpu_seconds() - cpu_before) / Milliseconds(Moment::clock::now() - start).count();
}

double floor_cpu_share(const LoadWorkload& workload) {
  const Child server([&] {
    pin_to_core(-1);
    serve_floor(floor_view_bytes, input_period, workload.rooms);
  });
  const int port = std::stoi(server.read_line());
  Context context;
  std::vector<std::shared_ptr<Line>> lines;
  while (std::ssize(lines) < workload.clients())
    lines.push_back(Line::dial(context, port, "/", [](Bytes /*view*/) {}));
  const auto send = [&](int client) { lines[client]->send(Buffer(floor_input_bytes)); };
  drive(context, server, warm_up, workload.clients(), send);
  return drive(context, server, std::chrono::seconds(workload.seconds), workload.clients(), send);
}

/// The upper bound of the host's histogram's bucket, or null if that is infinite.
json late_p99_ms(const std::map<double, double>& before, const std::map<double, double>& after) {
  const double steps = after.rbegin()->second - before.rbegin()->second;
  const auto covers = [&](const auto& bucket) {
    return bucket.second - before.at(bucket.first) >= 0.99 * steps;
  };
  return std::ranges::find_if(after, covers)->first;
}

/// A node's room is wherever the directory has put it.
const RunningHost& host_with(const std::deque<RunningHost>& hosts, const std::string& code) {
  return *std::ranges::find_if(
      hosts, [&](const RunningHost& one) { return hosts.size() == 1 || one.has_room(code); });
}

void seat_everybody(Context& context, const std::deque<RunningHost>& hosts, int rooms,
                    std::deque<LoadPlayer>& players, Acknowledgements& times) {
  for (int room = 0; room < rooms; ++room) {
    const RunningHost* host = &hosts.front();
    std::string code;
    for (int seat = 0; seat < room_size; ++seat) {
      const std::string token = host->new_profile();
      if (seat == 0) {
        code = host->new_room(token, {{"game", "royale"}, {"options", {{"players", room_size}}}});
        host = &host_with(hosts, code);
      }
      const Span delay = seat % probe_spacing == 0 ? probe_delay : Span{};
      players.emplace_back(context, *host, Visitor::Invitation{code, token, delay}, players.size(), times);
      context.poll();
    }
    // Nodes report their load once a second.
    if (hosts.size() > 1) context.run_for(2s);
  }
  await(context, "everybody to enter", [&] {
    return std::ranges::all_of(players, [](const LoadPlayer& one) { return one.visitor.has_entered(); });
  });
  for (int room = 0; room < rooms; ++room) players[room * room_size].visitor.start_match();
}

void add_what_probes_see(const std::deque<LoadPlayer>& players, json& figures) {
  double probes = 0;
  double armed = 0;
  double others = 0;
  for (const LoadPlayer& player : players) {
    const royale::Snapshot* snapshot = player.snapshot();
    if (snapshot == nullptr) continue;
    ++probes;
    armed += snapshot->self.inventory.held != royale::Slot::melee ? 1 : 0;
    others += static_cast<double>(snapshot->players.size());
  }
  if (armed == 0) throw std::runtime_error("nobody is armed, so this is not the workload that is documented");
  figures["armed_share"] = armed / probes;
  figures["others_in_view"] = others / probes;
}

json load_host(const LoadWorkload& workload) {
  std::deque<RunningHost> hosts;
  const RunningHost& host = hosts.emplace_back(RunningHost::Settings{std::string(lasting_rules), -1});
  Context context;
  Acknowledgements times;
  std::deque<LoadPlayer> players;
  seat_everybody(context, hosts, workload.rooms, players, times);
  std::optional<Neighbours> neighbours;
  if (workload.neighbours) neighbours.emplace(context, host);
  const auto send = [&](int client) { players[client].send_input(); };
  const auto views_so_far = [&] {
    double views = 0;
    for (const LoadPlayer& player : players) views += static_cast<double>(player.visitor.views());
    return views;
  };
  drive(context, host.process(), warm_up, workload.clients(), send);

  const auto late_before = host.lateness("royale");
  const double views_before = views_so_far();
  times = {};
  const double cpu_share =
      drive(context, host.process(), std::chrono::seconds(workload.seconds), workload.clients(), send);
  json figures{
      {"clients", workload.clients()},
      {"cpu_share", cpu_share},
      {"tick_late_p99_ms", late_p99_ms(late_before, host.lateness("royale"))},
      {"dropped_clients",
       std::ranges::count_if(players, [](const LoadPlayer& one) { return !one.visitor.is_connected(); })},
      {"rss_mb", host.process().peak_rss_mb()},
      {"views_per_client_second", (views_so_far() - views_before) / workload.clients() / workload.seconds},
      {"input_to_view_ms", times.each.ms()},
      {"whole_message_to_view_ms", times.whole.ms()}};
  add_what_probes_see(players, figures);
  if (neighbours) figures.update({{"fills", neighbours->fills()}, {"uploads", neighbours->uploads()}});
  return figures;
}

/// The clients take whatever time the nodes leave, so that two cores can hold two nodes.
json load_nodes(const LoadWorkload& workload) {
  std::deque<RunningHost> nodes;
  while (std::ssize(nodes) < workload.nodes)
    nodes.emplace_back(
        RunningHost::Settings{std::string(lasting_rules), -1 - std::ssize(nodes), workload.database});
  Context context;
  Acknowledgements times;
  std::deque<LoadPlayer> players;
  seat_everybody(context, nodes, workload.rooms, players, times);
  constexpr int nicest = 19;
  setpriority(PRIO_PROCESS, 0, nicest);
  const auto send = [&](int client) { players[client].send_input(); };
  drive(context, nodes[0].process(), warm_up, workload.clients(), send);

  const auto sample = [](const RunningHost& node) {
    return std::tuple(node.lateness("royale"), node.process().cpu_seconds(),
                      node.metric("parlor_database_statements_total"));
  };
  const auto before = mapped(nodes, sample);
  const Moment start = Moment::clock::now();
  drive(context, nodes[0].process(), std::chrono::seconds(workload.seconds), workload.clients(), send);
  const double seconds = Milliseconds(Moment::clock::now() - start).count() / 1000;
  const auto after = mapped(nodes, sample);
  json each = json::array();
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    each.push_back({{"players", nodes[node].metric(R"(parlor_players{game="royale"})")},
                    {"tick_late_p99_ms", late_p99_ms(get<0>(before[node]), get<0>(after[node]))},
                    {"cpu_share", (get<1>(after[node]) - get<1>(before[node])) / seconds},
                    {"statements_per_minute", 60 * (get<2>(after[node]) - get<2>(before[node])) / seconds}});
  }
  json figures{{"clients", workload.clients()},
               {"nodes", each},
               {"inputs_per_client_second", 30 * workload.seconds / seconds},
               {"dropped_clients", std::ranges::count_if(players, [](const LoadPlayer& one) {
                  return !one.visitor.is_connected();
                })}};
  add_what_probes_see(players, figures);
  return figures;
}

}  // namespace

void add_load(CLI::App& app, const Print& print) {
  const auto workload = std::make_shared<LoadWorkload>();
  CLI::App* command = app.add_subcommand("load", "A real host on one core, with real WebSocket players");
  command->add_option("--rooms", workload->rooms, "Each has 100 players")
      ->check(CLI::Range(1, 30))
      ->capture_default_str();
  command->add_option("--seconds", workload->seconds, "How long to measure")
      ->check(CLI::Range(1, 240))
      ->capture_default_str();
  command->add_flag("--neighbours", workload->neighbours, "Meanwhile, fill boxes and upload dungeons");
  CLI::Option* database =
      command->add_option("--database", workload->database, "For nodes. Its content does not matter")
          ->envname("PARLOR_TEST_DATABASE");
  command->add_option("--nodes", workload->nodes, "In place of one host, this many on a core each")
      ->check(CLI::Range(1, 16))
      ->needs(database);
  command->callback([=] {
    allow_many_files();
    if (workload->nodes > 0) return print(load_nodes(*workload));
    pin_to_core(0);
    const double floor = floor_cpu_share(*workload);
    json figures = load_host(*workload);
    figures["floor_cpu_share"] = floor;
    print(figures);
  });
}

}  // namespace parlor::bench
