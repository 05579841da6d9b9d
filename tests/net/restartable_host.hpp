// A host of the two games that have saves, which can be stopped, killed and started again, and the tabs that
// people have open on it. With PARLOR_TEST_NODES set, it is that many nodes on PostgreSQL.

#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <list>
#include <nlohmann/json.hpp>

#include "dungeon/game.hpp"
#include "dungeon_generated.h"
#include "host/page.hpp"
#include "net/fake_server.hpp"
#include "net/test_nodes.hpp"
#include "towers/game.hpp"
#include "towers/shared/codec.hpp"
#include "towers/shared/order.hpp"

namespace parlor {

using nlohmann::json;

/// A page in a room, and what its player has seen of the match.
struct Tab {
  Tab(Host& host, ManualLoop& loop, std::string who, std::string room, std::string played,
      const std::string& address)
      : person(std::move(who)),
        code(std::move(room)),
        game(std::move(played)),
        page(host, loop, code, {address}) {}

  /// Reads the views that have come.
  void look() {
    for (const Buffer& view : std::exchange(page.views, {})) {
      last_view = view;
      const Bytes content = Bytes(view).first(view.size() - 1);
      if (std::exchange(round, view.back()) != view.back()) progress = rank = 0;
      if (game == "dungeon") {
        const auto* shown = dungeon::fb::GetView(content.data());
        if (shown->hero() != nullptr) progress = shown->turn();
        if (shown->ending() != nullptr) rank = shown->ending()->place();
      } else if (game == "towers") {
        auto report = towers::read_report(content, match_info ? &match_info->scenario : nullptr).value();
        if (report.match_info) match_info = std::move(report.match_info);
        progress = static_cast<int>(report.scene().towers.size());
      }
    }
  }

  [[nodiscard]] bool is_open() const { return !page.closed && page.state() != nullptr; }
  [[nodiscard]] shell::Phase phase() const { return page.state()->phase(); }
  [[nodiscard]] const shell::Member& me() const {
    const auto& members = *page.state()->members();
    for (const shell::Member* one : members)
      if (one->id() == page.state()->you()) return *one;
    throw std::logic_error("the room does not list this tab");
  }
  [[nodiscard]] std::optional<shell::SaveState> question() const {
    const auto* asked = page.state()->question();
    return asked != nullptr ? std::optional(asked->state()) : std::nullopt;
  }
  [[nodiscard]] std::string save_failure() const { return page.state()->save_failure()->str(); }

  std::string person;
  std::string code;
  std::string game;
  Page page;
  bool is_display = false;
  Buffer last_view;
  std::uint8_t round = 0;
  int progress = 0;  ///< The turn in the dungeon, and the count of towers in Tower Defense.
  int rank = 0;
  std::optional<towers::MatchInfo> match_info;
};

/// The hero has a boss for company, and dies by waiting. Each name makes another map.
inline std::string den_map(const std::string& name) {
  return R"(<map orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16">
    <layer name="Walls" width="3" height="1"><data encoding="csv">0,0,0</data></layer>
    <objectgroup name="UtilsObjects"><object id="1" name="SpawnPoint" x="8" y="8"/></objectgroup>
    <objectgroup name="BossMobs"><object id="2" name=")" +
         name + R"(" type="Ogre" x="40" y="8"/></objectgroup></map>)";
}

/// A road so short that the castle soon falls. Towers go on the row below it.
inline std::string lane_map(const std::string& title, int scenery) {
  return fmt::format("# {}\n3 3 3 7 {}\n0 0 0 0 0", title, scenery);
}

/// Zero for a host on a data folder.
inline int nodes_to_test() {
  const char* count = std::getenv("PARLOR_TEST_NODES");  // NOLINT(concurrency-mt-unsafe): nothing sets it.
  return count != nullptr ? std::stoi(count) : 0;
}

class RestartableHost : public FakeServer {
 public:
  explicit RestartableHost(int nodes = nodes_to_test())
      : storage(nodes > 0 ? StoreKind::postgres : StoreKind::folder), node_count_(std::max(1, nodes)) {
    games_.push_back(dungeon::make_game());
    games_.push_back(towers::make_game());
    allowed.requests_per_second = allowed.uploads_per_minute = 1'000'000;
  }
  RestartableHost(const RestartableHost&) = delete;
  RestartableHost& operator=(const RestartableHost&) = delete;
  ~RestartableHost() override { kill(); }

  /// Before `start`. Tabs do not read its views.
  void add_game(std::unique_ptr<Game> game) { games_.push_back(std::move(game)); }
  Game& game(std::string_view id) { return **std::ranges::find(games_, id, &Game::id); }
  void start() {
    running_ = std::make_unique<TestNodes>(storage, node_count_, games_, allowed, policy, *this);
  }
  /// Nothing more reaches the disk.
  void kill() {
    for (Tab& tab : tabs) tab.page.on_state = {};
    for (Tab& tab : tabs) tab.page.session->end();
    tabs.clear();
    running_.reset();
  }
  /// Returns how many rooms could not be saved.
  int stop() {
    std::size_t stopped = 0;
    for (auto& [address, node] : running_->all) node.host.stop({}, [&] { ++stopped; });
    wait(limits::last_save_attempts + 1s);
    EXPECT_EQ(stopped, running_->all.size());
    int unsaved = 0;
    for (const auto& [address, node] : running_->all) unsaved += node.host.rooms_unsaved();
    kill();
    return unsaved;
  }
  void wait(Duration time = {}) {
    running_->loop.run_for(time);
    for (Tab& tab : tabs) tab.look();
  }

  /// While the disk is full, nothing can be added to the database, or changed in it.
  void fill_disk(bool full) const {
    const bool is_shared = !storage.url.empty();
    if (is_shared)
      run_sql(
          "CREATE OR REPLACE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE ''full''; "
          "END'");
    for (const std::string table : {"documents", "scores", "tallies"}) {
      for (const char* write : {"INSERT", "UPDATE"}) {
        const char* refusal =
            is_shared ? "FOR EACH ROW EXECUTE FUNCTION refuse()" : "BEGIN SELECT RAISE(FAIL, 'full'); END";
        run_sql(full ? fmt::format("CREATE TRIGGER no_{0}_{1} BEFORE {1} ON {0} {2}", table, write, refusal)
                     : fmt::format("DROP TRIGGER no_{}_{} {}", table, write, is_shared ? "ON " + table : ""));
      }
    }
  }
  void run_sql(const std::string& sql) const { storage.run_sql(sql); }

  [[nodiscard]] TestNodes& nodes() const { return *running_; }
  [[nodiscard]] Store& store() const { return *running_->all.begin()->second.store; }
  [[nodiscard]] Site& site() const { return running_->all.begin()->second.site; }

  Response send(const Request& request) {
    std::optional<Response> answer;
    running_->next().site.answer(request, [&](Response response) { answer = std::move(response); });
    wait();
    return answer.value();
  }
  /// A person is a name, until they first call: they then get a profile.
  json call(const std::string& person, const char* method, const std::string& target,
            const std::string& body = {}) {
    const std::size_t query = std::min(target.find('?'), target.size());
    return json::parse(send({.method = method,
                             .path = "/api/" + target.substr(0, query),
                             .authorization = "Bearer " + token_of(person),
                             .owner_key = person == "owner" ? "the key" : "",
                             .body = body,
                             .query = target.substr(std::min(query + 1, target.size())),
                             .address = addresses[person]})
                           .body);
  }
  std::string token_of(const std::string& person) {
    if (tokens.contains(person)) return tokens[person];
    tokens[person] = json::parse(send({"POST", "/api/profiles"}).body)["token"];
    call(person, "PATCH", "profile", json{{"name", person}}.dump());
    return tokens[person];
  }
  std::string upload(const std::string& person, const std::string& game, const std::string& map) {
    return call(person, "POST",
                fmt::format("documents?game={}&kind={}", game, game == "dungeon" ? "tiled-map" : "tower-map"),
                map)
        .at("id");
  }
  json saves(const std::string& person, const std::string& game) {
    return call(person, "GET",
                fmt::format("documents?game={}&kind={}", game,
                            game == "dungeon" ? "run" : "tower-game"))["documents"];
  }
  std::string content_of(const json& document) {
    return send({"GET", "/api/documents/" + document.at("id").get<std::string>() + "/content"}).body;
  }
  Tallies totals(const std::string& person, const std::string& game) {
    return call(person, "GET", "profile")["tallies"].value(game, Tallies{});
  }
  int score_count(const std::string& person, const std::string& game) {
    int count = 0;
    const json scores = call(person, "GET", "scores?game=" + game);
    for (const json& board : scores.at("boards")) count += board.at("count").get<int>();
    return count;
  }

  Tab& enter(const std::string& person, const json& room, const char* password = "", bool display = false) {
    const std::string token = token_of(person);
    Tab& tab = tabs.emplace_back(running_->with_room(room.at("code")).host, running_->loop, person,
                                 room.at("code"), room.at("game"), addresses[person]);
    tab.is_display = display;
    if (on_state) tab.page.on_state = [this, &tab] { on_state(tab); };
    tab.page.ask(shell::CreateHelloDirect, "this build", token.c_str(), password, display, false);
    wait();
    return tab;
  }
  Tab& join(const std::string& person, const Tab& other) {
    return enter(person, {{"code", other.code}, {"game", other.game}});
  }
  /// Makes a room as the page does, with no lobby unless `params` asks for one.
  json make_room(const std::string& person, json params) {
    params.emplace("start", true);
    return call(person, "POST", "rooms", params.dump());
  }
  Tab& play(const std::string& person, const json& params) {
    return enter(person, make_room(person, params));
  }
  template <class... Arguments>
  void ask(Tab& tab, Arguments... arguments) {
    tab.page.ask(arguments...);
    wait();
  }
  void close(Tab& tab) {
    tab.page.session->end();
    tab.page.closed = Dismissal::silent;
    wait();
  }

  /// Waits a turn in the dungeon, or tries to build on the next tile and lets the game run.
  void advance(Tab& tab, int times = 1) {
    for (; times > 0; --times) {
      if (tab.game == "dungeon") {
        tab.page.input({static_cast<std::uint8_t>(dungeon::fb::Verb::Wait), 0, 0, 0, 0, 0});
      } else {
        tab.page.input(towers::encode_order({towers::Order::Kind::build, {tab.progress % 5, 1}, 0}));
        tab.page.input(towers::encode_order({towers::Order::Kind::pause, {}, 0}));
      }
      wait(20ms);
    }
    // A game that ticks shows an order at its next step.
    if (tab.game == "towers") wait(110ms);
  }
  /// To the end of its match.
  void play_out(Tab& tab) {
    for (int tries = 0; tab.phase() == shell::Phase::Playing; ++tries) {
      ASSERT_LT(tries, 1000);
      tab.game == "dungeon" ? advance(tab) : wait(5s);
    }
  }

  TestStorage storage;
  Limits allowed;
  Policy policy;
  std::map<std::string, std::string> addresses;  ///< Of those who have one.
  std::map<std::string, std::string> tokens;
  std::function<void(Tab&)> on_state;
  std::list<Tab> tabs;

 private:
  int node_count_;
  Games games_;
  std::unique_ptr<TestNodes> running_;
};

}  // namespace parlor
