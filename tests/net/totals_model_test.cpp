// Seeded random sequences of joins, drops, leaves, removals, changes of seat, moves, full disks and restarts
// in one room, against a model that credits each person with the points of their own moves.

#include "core/random.hpp"
#include "net/points_game.hpp"
#include "net/restartable_host.hpp"

namespace parlor {
namespace {

class TotalsModel {
 public:
  TotalsModel(std::string_view game, std::uint64_t seed)
      : id_(game), rivals_(game == "rivals"), random_(seed) {
    auto points = std::make_unique<PointsGame>(game);
    game_ = points.get();
    host_.add_game(std::move(points));
    host_.start();
  }

  void run(int actions) {
    for (; actions > 0 && !testing::Test::HasFailure(); --actions) {
      act();
      follow_room();
      check_seats();
      check_totals();
    }
  }

  std::string story;
  std::map<std::string, int> reached;

 private:
  static constexpr std::array names{"ann", "bob", "cat", "dan", "eve"};

  struct Part {
    int points = 0;
    int team = 0;
    bool seated = false;
    bool dead = false;
    bool gave_up = false;
  };
  using Parts = std::map<std::string, Part>;
  struct Sitting {
    std::uint8_t round = 0;
    PersonId owner{};
    std::uint64_t seed = 0;
    bool begun = false;
    bool over = false;
    Parts parts;
  };

  void tell(const std::string& what) { story += what + "; "; }
  std::vector<Tab*> open_tabs() {
    std::vector<Tab*> open;
    for (Tab& tab : host_.tabs) {
      if (tab.is_open()) open.push_back(&tab);
    }
    return open;
  }
  Part* part_of(const std::string& name) {
    return match_ && match_->parts.contains(name) && match_->parts[name].seated ? &match_->parts[name]
                                                                                : nullptr;
  }

  [[nodiscard]] bool is_anybody_playing() const {
    const auto is_in = [](const auto& entry) { return entry.second.seated && !entry.second.dead; };
    return match_ && std::ranges::any_of(match_->parts, is_in);
  }

  void act() {
    const std::vector<Tab*> open = open_tabs();
    const std::size_t choice = random_.below(100);
    if (open.empty() || choice < 16) return enter(names[random_.below(names.size())]);
    if (choice < 22) return pass(choice < 18 ? 61s : 3s);
    if (choice < 24) return restart();
    Tab& tab = *open[random_.below(open.size())];
    if (choice < 32) return leave(tab);
    if (choice < 38) return drop(tab);
    if (choice < 44) return change_seat(tab);
    if (choice < 48 && tab.me().leader()) return remove_or_let_back(tab, *open[random_.below(open.size())]);
    if (tab.me().playing()) return play(tab);
    tell(tab.person + " wants a match");
    tab.me().leader() ? host_.ask(tab, shell::CreateStart) : host_.ask(tab, shell::CreatePlayAgain);
  }

  void enter(const std::string& name) {
    tell(name + " enters");
    json room = host_.call(name, "POST", "rooms/" + code_ + "/reopen");
    if (room.contains("error")) {
      room = host_.make_room(name, {{"game", id_}});
      removed_.clear();
    }
    code_ = room.at("code");
    const Tab& tab = host_.enter(name, room);
    EXPECT_EQ(tab.page.closed == Dismissal::removed, removed_.contains(name));
    if (!tab.is_open()) return;
    dropped_at_.erase(name);
    if (Part* part = part_of(name)) part->gave_up = false;
  }

  void note_gone(const std::string& name) {
    dropped_at_.erase(name);
    Part* part = part_of(name);
    if (part == nullptr) return;
    part->seated = false;
    part->gave_up = !part->dead;
    if (!match_->begun) reached["left before it began"] += static_cast<int>(match_->parts.erase(name));
  }

  void leave(Tab& tab) {
    tell(tab.person + " leaves");
    host_.ask(tab, shell::CreateLeave);
    note_gone(tab.person);
  }

  void drop(Tab& tab) {
    tell(tab.person + " drops");
    host_.close(tab);
    dropped_at_[tab.person] = now_;
    if (Part* part = part_of(tab.person)) part->gave_up = rivals_ && !part->dead;
  }

  void pass(std::chrono::seconds time) {
    tell(fmt::format("{} s pass", time.count()));
    host_.wait(time);
    now_ += time;
    for (const auto& [name, since] : std::map(dropped_at_)) {
      if (now_ - since >= limits::seat_held) note_gone(name);
    }
  }

  void change_seat(Tab& tab) {
    const int team = random_.between(audience, 1);
    tell(fmt::format("{} picks team {}", tab.person, team));
    const bool was_watching = tab.me().watching();
    host_.ask(tab, shell::CreatePickTeam, team);
    if (!was_watching || tab.me().team() == audience || tab.phase() != shell::Phase::Playing) return;
    reached["took a seat"] += static_cast<int>(tab.me().playing());
    EXPECT_TRUE(rivals_ || tab.me().playing()) << "a free seat gave no control";
  }

  void remove_or_let_back(Tab& leader, Tab& other) {
    if (const auto& listed = *leader.page.state()->removed(); listed.size() > 0) {
      tell(listed[0]->name()->str() + " is let back");
      removed_.erase(listed[0]->name()->str());
      host_.ask(leader, shell::CreateLetBack, listed[0]->profile());
    } else if (&other != &leader) {
      tell(other.person + " is removed");
      host_.ask(leader, shell::CreateRemove, other.me().id());
      removed_.insert(other.person);
      note_gone(other.person);
    }
  }

  void play(Tab& tab) {
    const std::size_t choice = random_.below(100);
    Move move = choice < 70 ? Move::score : choice < 85 && rivals_ ? Move::die : Move::win;
    if (!match_->begun) move = choice < 50 ? Move::begin : Move::score;
    tell(fmt::format("{} makes move {}", tab.person, static_cast<int>(move)));
    const bool disk_fills = move == Move::win && random_.chance(0.3F);
    if (disk_fills) host_.fill_disk(true);
    tab.page.input({static_cast<std::uint8_t>(move)});
    pass(1s);
    if (disk_fills) {
      check_totals();
      EXPECT_NE(tab.save_failure(), "");
      host_.fill_disk(false);
    }
    Part& part = *part_of(tab.person);
    match_->begun = match_->begun || move == Move::begin;
    part.points += static_cast<int>(match_->begun && move == Move::score);
    part.dead = move == Move::die;
    if (move == Move::win) settle(part.team);
    saves_[match_->owner] = *match_;
    if (disk_fills) pass(limits::save_retry);
  }

  void restart() {
    const bool killed = random_.chance(0.5F);
    tell(killed ? "the host is killed" : "the host stops");
    if (killed) {
      host_.kill();
      match_.reset();
    } else {
      EXPECT_EQ(host_.stop(), 0);
      // On a node, a match that is cut short with somebody still in it is lost.
      nodes_to_test() > 0 && is_anybody_playing() ? match_.reset() : end_sitting();
    }
    dropped_at_.clear();
    host_.start();
  }

  void settle(std::optional<int> winner) {
    if (!match_->begun || std::exchange(match_->over, true)) return;
    for (const auto& [name, part] : match_->parts) {
      const bool on_winning_side = winner && (!rivals_ || part.team == winner);
      totals_[name]["matches"] += 1;
      totals_[name]["wins"] += static_cast<int>(on_winning_side && !part.gave_up);
      totals_[name]["points"] += part.points;
      reached["won after dying and leaving"] +=
          static_cast<int>(on_winning_side && part.dead && !part.seated);
      reached["gave up a win"] += static_cast<int>(on_winning_side && part.gave_up);
    }
  }

  void end_sitting() {
    if (match_ && rivals_) settle(std::nullopt);
    match_.reset();
  }

  void begin_sitting(std::uint8_t round) {
    match_ = {.round = round, .owner = *game_->latest.maker, .seed = game_->latest.seed};
    if (!game_->latest.save || !saves_.at(match_->owner).begun) return;
    match_->begun = true;
    for (const auto& [name, part] : saves_.at(match_->owner).parts)
      match_->parts[name] = {.points = part.points, .gave_up = true};
    ++reached["resumed"];
  }

  /// Notes which match is on, and who has been given a seat in it.
  void follow_room() {
    const std::vector<Tab*> open = open_tabs();
    // Those who were ready and have dropped get their next match, with no tab there to say so.
    if (open.empty() && match_ && match_->seed != game_->latest.seed) end_sitting();
    if (open.empty()) return dropped_at_.empty() ? end_sitting() : void();
    for (Tab* tab : open) {
      if (tab->question())
        host_.ask(*tab, shell::CreateAnswerSave,
                  random_.chance(0.8F) ? shell::SaveChoice::Resume : shell::SaveChoice::StartOver);
    }
    const shell::RoomState& state = *open[0]->page.state();
    if (match_ && (state.phase() == shell::Phase::Lobby || state.channel() != match_->round)) end_sitting();
    if (state.phase() != shell::Phase::Playing) return;
    if (!match_) begin_sitting(state.channel());
    for (const shell::Member* member : *state.members()) {
      const std::string name = member->name()->str();
      if (!member->seated() || member->watching() || part_of(name) != nullptr) continue;
      Part& part = match_->parts[name];
      part = {.points = part.points,
              .team = member->team(),
              .seated = true,
              .gave_up = rivals_ && !member->connected()};
    }
  }

  void check_seats() {
    for (const Tab* tab : open_tabs()) {
      const shell::RoomState& state = *tab->page.state();
      int players = 0;
      int seated = 0;
      for (const shell::Member* member : *state.members()) {
        players += static_cast<int>(member->team() != audience);
        seated += static_cast<int>(member->seated() && !member->watching());
      }
      EXPECT_LE(players, state.seats());
      EXPECT_LE(seated, players);
      EXPECT_TRUE(rivals_ || seated > 0 || state.phase() != shell::Phase::Playing) << "a match has no player";
    }
  }

  void check_totals() {
    for (const std::string name : names) EXPECT_EQ(host_.totals(name, id_), totals_[name]) << name;
  }

  std::string id_;
  bool rivals_;
  Random random_;
  RestartableHost host_;
  const PointsGame* game_;
  std::string code_ = "none";
  std::chrono::seconds now_{};
  std::map<std::string, std::chrono::seconds> dropped_at_;
  std::set<std::string> removed_;
  std::optional<Sitting> match_;
  std::map<PersonId, Sitting> saves_;
  std::map<std::string, Tallies> totals_;
};

void run_totals_models(std::string_view game, std::uint64_t seeds,
                       std::initializer_list<const char*> must_reach) {
  std::map<std::string, int> reached;
  for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
    TotalsModel model(game, seed);
    model.run(250);
    ASSERT_FALSE(testing::Test::HasFailure()) << "seed " << seed << ": " << model.story;
    for (const auto& [what, times] : model.reached) reached[what] += times;
  }
  for (const char* what : must_reach) EXPECT_GT(reached[what], 0) << what;
}

TEST(TotalsAgainstAModel, RivalsEarnOnlyWhatTheyPlayed) {
  run_totals_models("rivals", 12, {"left before it began", "won after dying and leaving", "gave up a win"});
}

TEST(TotalsAgainstAModel, FriendsCountASavedGameOnce) {
  run_totals_models("friends", 6, {"resumed", "took a seat", "gave up a win"});
}

TEST(LongTotalsAgainstAModel, BothGames) {
  run_totals_models("rivals", 60, {});
  run_totals_models("friends", 60, {});
}

}  // namespace
}  // namespace parlor
