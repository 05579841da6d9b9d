// A host with a small game of each shape that a party can play.

#pragma once

#include <set>

#include "engine/seated_match.hpp"
#include "host/toy_game.hpp"
#include "net/restartable_host.hpp"

namespace parlor {

struct ContestLog {
  int matches = 0;
  std::set<int> running;
  std::vector<std::uint64_t> seeds;
  std::vector<PersonId> winners;
  int misrouted_inputs = 0;
  bool suspects_winners = false;
};

/// A view is the match's serial number. An input is that number and the sender's id, and wins the match.
class ContestMatch final : public SeatedMatch<bool> {
 public:
  ContestMatch(Seating seating, ContestLog& log, Services& services)
      : SeatedMatch(seating, {}), log_(log), services_(services), serial_(++log.matches % 256) {
    log.running.insert(serial_);
  }
  ContestMatch(const ContestMatch&) = delete;
  ContestMatch& operator=(const ContestMatch&) = delete;
  ~ContestMatch() override { log_.running.erase(serial_); }

  bool input(Seat seat, Bytes message) override {
    const PersonId sender{message[1]};
    if (message[0] != serial_ || (is_player(seat) && last_person_in(seat) != sender)) ++log_.misrouted_inputs;
    if (winner_ || !is_player(seat)) return true;
    winner_ = seat;
    log_.winners.push_back(sender);
    log_.running.erase(serial_);
    services_.finish({{.person = sender, .board = "best", .points = 1}});
    return true;
  }
  void shut_down() override { log_.running.erase(serial_); }
  [[nodiscard]] std::optional<Duration> next_step() const override {
    return !winner_ && any_player_connected() ? std::optional<Duration>(std::chrono::seconds(1))
                                              : std::nullopt;
  }
  [[nodiscard]] int team_of(Seat seat) const override { return teams_.at(seat); }
  [[nodiscard]] bool is_playing(Seat seat) const override { return is_player(seat) && !winner_; }
  [[nodiscard]] Standing standing(Seat seat) const override { return {.won = winner_ == seat}; }
  [[nodiscard]] std::vector<Suspicion> suspicions(Seat seat) const override {
    if (!log_.suspects_winners || winner_ != seat) return {};
    return {{"reaction", 4, 5}};
  }
  [[nodiscard]] std::optional<Outcome> outcome() const override {
    return winner_ ? std::optional(Outcome{tick_}) : std::nullopt;
  }
  [[nodiscard]] std::unique_ptr<Recorder> recorder() override { return std::make_unique<Ticks>(tick_); }
  [[nodiscard]] std::uint64_t state_hash() const override { return 0; }

 private:
  struct Ticks final : Recorder {
    explicit Ticks(const int& now) : tick(now) {}
    [[nodiscard]] int ticks_per_second() const override { return 1; }
    [[nodiscard]] std::optional<int> due() const override { return tick; }
    void write_keyframe(Buffer& out) override { out.push_back(0); }
    void write_change(Buffer& out, std::vector<Mark>& /*marks*/) override { out.push_back(1); }

    const int& tick;
  };

  [[nodiscard]] bool make_client(Seat /*seat*/) const override { return false; }
  void on_join(Seat seat, const Entrant& entrant) override { teams_[seat] = entrant.team; }
  void on_step() override { ++tick_; }
  bool write_update(Seat /*seat*/, bool& is_sent, Buffer& out) override {
    out = {static_cast<std::uint8_t>(serial_)};
    return !std::exchange(is_sent, true);
  }

  ContestLog& log_;
  Services& services_;
  int serial_;
  int tick_ = 0;
  std::map<Seat, int> teams_;
  std::optional<Seat> winner_;
};

/// "duel" seats two. "maze" seats one, on a secret map, and has saves and slow steps. "arena" seats eight, in
/// teams of any size, and has no watchers.
class ContestGame final : public Game, public SaveFormat {
 public:
  ContestGame(std::string_view id, ContestLog& log) : id_(id), log_(log) {}

  [[nodiscard]] std::string_view id() const override { return id_; }
  [[nodiscard]] std::string_view title() const override { return id_; }
  [[nodiscard]] std::vector<OptionSpec> options() const override {
    return {{.key = "team", .fallback = "1", .min = 1, .max = 2}};
  }
  [[nodiscard]] Seating seating(const Options& options) const override {
    if (id_ == "arena") return {8, static_cast<int>(*options.number("team"))};
    return {id_ == "duel" ? 2 : 1, 1, 8};
  }
  [[nodiscard]] Expected<std::unique_ptr<Match>> start(const MatchSetup& setup,
                                                       Services& services) const override {
    log_.seeds.push_back(setup.seed);
    return std::make_unique<ContestMatch>(seating(setup.options), log_, services);
  }
  [[nodiscard]] GameTraits traits(const Options& /*options*/) const override {
    return {3, id_ == "maze", id_ == "maze"};
  }
  [[nodiscard]] bool has_slow_steps() const override { return id_ == "maze"; }
  [[nodiscard]] std::vector<std::string> leaderboards() const override { return {"singles"}; }
  [[nodiscard]] std::optional<std::string> leaderboard_for(const Options& chosen,
                                                           Day /*day*/) const override {
    return chosen.are_usual(options(), {}) ? std::optional("singles") : std::nullopt;
  }
  [[nodiscard]] int replay_codec() const override { return 1; }
  [[nodiscard]] GameOrErrors with_rules(const RulesFile& /*file*/) const override {
    return std::unexpected(Errors{});
  }

  [[nodiscard]] const SaveFormat* save_format() const override { return id_ == "maze" ? this : nullptr; }
  [[nodiscard]] std::string_view save_kind() const override { return "walk"; }
  [[nodiscard]] Expected<SaveSlot> slot_for(const Options& /*options*/,
                                            const Buffer* /*document*/) const override {
    return SaveSlot{"walk"};
  }
  [[nodiscard]] std::optional<SaveSummary> summarize(Bytes /*content*/) const override {
    return SaveSummary{{"walk"}, "{}"};
  }

 private:
  std::string_view id_;
  ContestLog& log_;
};

/// The logs come first, since they must outlive the matches.
struct PartyLogs {
  ContestLog contests;
  ToyLog world{.watchers = 8, .has_world_file = true};
};

/// It also has "toy", which is played in a world.
class PartyHost : public PartyLogs, public RestartableHost {
 public:
  explicit PartyHost(const Policy& given = {}, int nodes = nodes_to_test()) : RestartableHost(nodes) {
    policy = given;
    for (const char* id : {"duel", "maze", "arena"}) add_game(std::make_unique<ContestGame>(id, contests));
    add_game(std::make_unique<ToyGame>(world));
    start();
  }

  void open_party(const std::string& maker, const std::string& game) {
    code = make_room(maker, {{"game", game}, {"start", false}, {"party", true}}).at("code");
  }
  Tab& arrive(const std::string& person, const char* password = "") {
    return enter(person, {{"code", code}, {"game", ""}}, password);
  }
  /// Presses Quick play, and enters the room that the host answers with.
  Tab& play_quickly(const std::string& person, const std::string& game,
                    const json& options = json::object()) {
    return play(person, {{"game", game}, {"options", options}, {"quick", true}});
  }
  Tab& add_display(const std::string& person, const char* password = "") {
    return enter(person, {{"code", code}, {"game", ""}}, password, /*display=*/true);
  }
  /// In the match that it last had a view of, which may be over.
  void try_to_win(Tab& tab) {
    if (tab.last_view.empty()) return;
    const auto person = static_cast<std::uint8_t>(tab.me().person());
    tab.page.session->receive(Buffer{tab.last_view[0], person, tab.last_view.back()});
    wait(1s);
  }
  /// By name.
  static std::map<std::string, int> standings(const Tab& tab, const char* column) {
    std::map<std::string, int> all;
    if (tab.page.evening.is_null()) return all;
    const auto people = tab.page.evening["people"].get<std::map<int, json>>();
    for (const json& row : tab.page.evening["standings"]) all[people.at(row["person"])["name"]] = row[column];
    return all;
  }

  std::string code = "none";
};

}  // namespace parlor
