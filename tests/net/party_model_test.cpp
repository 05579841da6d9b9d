// Seeded random sequences of joins, drops, leaves, votes, rounds, changes of game, format and leader, and
// restarts, in one party. The model is the list of who has won a match that counts.

#include "core/random.hpp"
#include "net/party_host.hpp"

namespace parlor {
namespace {

class PartyModel {
 public:
  explicit PartyModel(std::uint64_t seed) : random_(seed) { host_.allowed.rooms_per_profile = 1000; }

  void run(int actions) {
    for (int done = 1; done <= actions && !testing::Test::HasFailure(); ++done) {
      act();
      check();
      if (done % 40 == 0) expect_not_stuck();
    }
  }

  std::string story;
  std::map<std::string, int> reached;

 private:
  static constexpr std::array names{"ann", "bob", "cat", "dan", "eve", "fay"};
  static constexpr std::array games{"duel", "duel", "maze", "arena", "toy"};

  void tell(const std::string& what) { story += what + "; "; }
  const char* any(const auto& list) { return list[random_.below(list.size())]; }
  std::vector<Tab*> members() {
    std::vector<Tab*> open;
    for (Tab& tab : host_.tabs) {
      if (tab.is_open() && !tab.is_display) open.push_back(&tab);
    }
    return open;
  }
  Tab* leader() {
    for (Tab* tab : members()) {
      if (tab->me().leader()) return tab;
    }
    return nullptr;
  }
  template <class... Arguments>
  void request(Tab& tab, const std::string& what, Arguments... arguments) {
    tell(tab.person + " " + what);
    host_.ask(tab, arguments...);
    host_.wait(100ms);
  }

  void act() {
    const std::vector<Tab*> open = members();
    const std::size_t choice = random_.below(100);
    if (open.empty() || choice < 14) return enter(any(names), /*as_display=*/choice == 0);
    if (choice < 20) return pass(choice < 15 ? 61s : 4s);
    if (choice < 22) return restart();
    Tab& tab = *open[random_.below(open.size())];
    if (choice < 66 || leader() == nullptr) return act_as_member(tab);
    act_as_leader(choice < 68 ? tab : *leader(), tab);
  }

  void act_as_member(Tab& tab) {
    const std::size_t choice = random_.below(100);
    const shell::Party& party = *tab.page.state()->party();
    if (choice < 7) return request(tab, "leaves", shell::CreateLeave);
    if (choice < 14) {
      tell(tab.person + " drops");
      return host_.close(tab);
    }
    if (choice < 22) return request(tab, "picks a team", shell::CreatePickTeam, random_.between(audience, 5));
    if (choice < 26) return request(tab, "loads", shell::CreateSetLoading, random_.chance(0.5F));
    if (party.vote_ms() >= 0) return request(tab, "votes", shell::CreateVoteDirect, any(games));
    if (choice < 36) return request(tab, "would play again", shell::CreatePlayAgain);
    if (choice < 50 && party.matches()->size() > 0) {
      const auto place = static_cast<std::uint32_t>(random_.below(party.matches()->size()));
      return request(tab, "watches", shell::CreateWatch, party.matches()->Get(place)->channel());
    }
    // A party that loses its world goes to the host's first game, which is a real one.
    if (std::ranges::count(games, tab.page.state()->game()->str()) == 0) return;
    tell(tab.person + " tries to win");
    reached["a late input"] +=
        static_cast<int>(!tab.last_view.empty() && tab.last_view.back() != tab.me().channel());
    host_.try_to_win(tab);
  }

  void act_as_leader(Tab& tab, Tab& other) {
    const std::size_t choice = random_.below(100);
    const std::string game = any(games);
    if (choice < 35) return request(tab, "starts", shell::CreateStart);
    if (choice < 43) return request(tab, "counts down", shell::CreateStartCountdown);
    if (choice < 55) return request(tab, "chooses " + game, shell::CreateChooseGameDirect, game.c_str());
    if (choice < 59) {
      tell(tab.person + " patches to " + game);
      host_.call(tab.person, "PATCH", "rooms/" + host_.code, json{{"game", game}}.dump());
      return;
    }
    if (choice < 66) return request(tab, "calls a vote", shell::CreateCallVote);
    if (choice < 76) {
      const auto format = static_cast<shell::Format>(random_.below(5));
      return request(tab, shell::EnumNameFormat(format), shell::CreateSetFormat, format);
    }
    if (choice < 80)
      return request(tab, "sets teams", shell::CreateSettingDirect, "team", choice < 78 ? "1" : "2");
    if (choice < 86)
      return request(tab, "hands over to " + other.person, shell::CreateHandOver, other.me().id());
    if (choice < 92) return request(tab, "ends the round", shell::CreateEndRound);
    if (choice < 95) return request(tab, "goes back", shell::CreateBackToLobby);
    if (choice < 97) return request(tab, "ends the evening", shell::CreateEndEvening);
    if (const auto& removed = *tab.page.state()->removed(); removed.size() > 0)
      return request(tab, "lets back", shell::CreateLetBack, removed[0]->profile());
    request(tab, "removes " + other.person, shell::CreateRemove, other.me().id());
  }

  void enter(const std::string& name, bool as_display) {
    tell(name + (as_display ? " adds a display" : " enters"));
    if (host_.call(name, "POST", "rooms/" + host_.code + "/reopen").contains("error")) {
      tell("a new party");
      host_.open_party(name, "duel");
      host_.contests.winners.clear();
      scored_ = 0;
      evening_.clear();
    }
    as_display ? host_.add_display(name) : host_.arrive(name);
  }

  void pass(std::chrono::seconds time) {
    tell(fmt::format("{} s pass", time.count()));
    host_.wait(time);
  }

  void restart() {
    const bool killed = random_.chance(0.5F);
    tell(killed ? "the host is killed" : "the host stops");
    if (killed) {
      // The round that was under way is lost.
      host_.contests.winners.resize(scored_);
      host_.kill();
    } else {
      EXPECT_EQ(host_.stop(), 0);
    }
    host_.start();
  }

  void check() {
    EXPECT_EQ(host_.contests.misrouted_inputs, 0);
    for (const Tab& tab : host_.tabs) {
      EXPECT_NE(tab.page.closed, Dismissal::failed) << tab.person;
      EXPECT_NE(tab.page.closed, Dismissal::malformed) << tab.person;
    }
    const std::vector<Tab*> open = members();
    if (!open.empty()) check_room(open);
    if (host_.contests.running.empty()) scored_ = host_.contests.winners.size();
  }

  void check_room(const std::vector<Tab*>& open) {
    const shell::RoomState& state = *open[0]->page.state();
    int leaders = 0;
    std::map<int, int> players_by_match;
    for (const shell::Member* member : *state.members()) {
      leaders += static_cast<int>(member->leader());
      if (member->seated() && !member->watching()) ++players_by_match[member->channel()];
    }
    EXPECT_EQ(leaders, 1);
    for (const auto [channel, players] : players_by_match) EXPECT_LE(players, state.seats());
    for (const Tab* tab : open) {
      EXPECT_EQ(tab->page.state()->game()->str(), state.game()->str()) << tab->person;
      if (tab->me().seated()) EXPECT_EQ(tab->last_view.back(), tab->me().channel()) << tab->person;
      EXPECT_EQ(PartyHost::standings(*tab, "points"), PartyHost::standings(*open[0], "points"))
          << tab->person;
    }
    reached["several matches"] += static_cast<int>(state.party()->matches()->size() > 1);
    reached[state.game()->str()] += static_cast<int>(state.phase() == shell::Phase::Playing);
    if (!open[0]->page.evening.is_null()) check_standings(open[0]->page.evening);
  }

  void check_standings(const json& evening) {
    std::vector<PersonId>& winners = host_.contests.winners;
    if (const std::string id = evening["id"]; std::exchange(evening_, id) != id && was_finished_) {
      winners.erase(winners.begin(),
                    winners.begin() + static_cast<std::ptrdiff_t>(std::exchange(scored_, 0)));
      ++reached["a second evening"];
    }
    was_finished_ = evening["finished"];
    for (const json& tournament : evening["tournaments"])
      reached["a champion"] += static_cast<int>(tournament["over"] == true);
    if (!host_.contests.running.empty()) return;
    std::map<PersonId, int> wanted;
    std::map<PersonId, int> shown;
    for (const PersonId winner : winners) ++wanted[winner];
    for (const json& row : evening["standings"]) {
      if (row["wins"] > 0) shown[row["person"]] = row["wins"];
    }
    EXPECT_EQ(shown, wanted);
  }

  /// Whatever has happened, a leader can get a duel going.
  void expect_not_stuck() {
    tell("a check that it is not stuck");
    pass(limits::seat_held + 1s);
    check();
    if (members().empty()) return;
    ASSERT_NE(leader(), nullptr);
    const auto lead = [&](auto... arguments) {
      request(*leader(), "recovers", arguments...);
      check();
    };
    lead(shell::CreateEndRound);
    lead(shell::CreateChooseGameDirect, "duel");
    lead(shell::CreateSetFormat, shell::Format::Parallel);
    if (leader()->me().team() == audience) lead(shell::CreatePickTeam, 15);
    lead(shell::CreateStart);
    EXPECT_EQ(leader()->page.state()->game()->str(), "duel");
    EXPECT_TRUE(leader()->me().playing());
  }

  Random random_;
  PartyHost host_;
  std::size_t scored_ = 0;  ///< How many of the winners are from rounds that are over.
  std::string evening_;
  bool was_finished_ = false;
};

void run_party_models(std::uint64_t seeds) {
  std::map<std::string, int> reached;
  for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
    PartyModel model(seed);
    model.run(320);
    ASSERT_FALSE(testing::Test::HasFailure()) << "seed " << seed << ": " << model.story;
    for (const auto& [what, times] : model.reached) reached[what] += times;
  }
  for (const char* what :
       {"duel", "maze", "arena", "toy", "several matches", "a late input", "a second evening", "a champion"})
    EXPECT_GT(reached[what], 0) << what;
}

TEST(PartyAgainstAModel, NoInputGoesAstrayNoWinIsLostAndNoRoomIsStuck) { run_party_models(8); }
TEST(LongPartyAgainstAModel, NoInputGoesAstrayNoWinIsLostAndNoRoomIsStuck) { run_party_models(120); }

}  // namespace
}  // namespace parlor
