// Seeded random sequences of tabs, rooms, maps, friends, quotas, full disks and restarts, against a model of
// what the players have seen. What they have seen while the disk had room is acknowledged, and must be
// stored.

#include "core/random.hpp"
#include "dungeon/io/content_file.hpp"
#include "dungeon/io/level_import.hpp"
#include "dungeon/io/saved_run.hpp"
#include "net/restartable_host.hpp"

namespace parlor {
namespace {

using shell::Phase;
using shell::SaveChoice;

constexpr std::array people{"ann", "bob", "cat"};

/// Whose save, and in which of the test's places.
using Slot = std::pair<std::string, std::size_t>;

struct Ledger {
  std::map<Slot, int> saves;  ///< Each one's progress.
  std::map<Slot, std::multiset<int>> replaced;
  std::map<std::pair<std::string, std::string>, int> scores;  ///< How many, by person and game.
};

struct Place {
  std::string game;
  json params;
  std::string mark;  ///< By which its saves are known.
};

struct RoomModel {
  std::size_t place = 0;
  std::string owner;  ///< Of the match that is on, or was last.
  std::uint8_t round = 0;
  bool ended = false;
  std::optional<std::uint8_t> starts_over_after;  ///< The round in which its leader chose to.
  std::optional<int> must_resume_at;
};

class Model {
 public:
  explicit Model(std::uint64_t seed) : random_(seed) {
    host_.start();
    for (const std::string person : people) host_.token_of(person);
    add_place("dungeon", {{"options", {{"seed", 3}, {"size", "small"}, {"floors", 1}}}}, "0");
    for (const char* name : {"A", "B"}) {
      const json map{{"id", host_.upload("cat", "dungeon", den_map(name))}};
      add_place("dungeon", {{"document", map["id"]}, {"options", {{"seed", 3}}}},
                std::to_string(dungeon::fingerprint_of(bytes_of(file_of(map)))));
    }
    for (const int scenery : {8, 9}) {
      const std::string title = "Lane " + std::to_string(scenery);
      add_place("towers",
                {{"document", host_.upload("cat", "towers", lane_map(title, scenery))},
                 {"options", {{"mode", "campaign"}}}},
                title);
    }
    host_.on_state = [this](Tab& tab) { note_state(tab); };
  }

  void run(int actions) {
    for (; actions > 0 && !testing::Test::HasFailure(); --actions) {
      act();
      note_views();
      check();
    }
  }

  std::string story;
  std::map<std::string, int> reached;

 private:
  void add_place(const std::string& game, json params, const std::string& mark) {
    params["game"] = game;
    places_.push_back({game, params, mark});
  }
  std::string file_of(const json& document) {
    Response response =
        host_.send({"GET", "/api/documents/" + document.at("id").get<std::string>() + "/content"});
    return response.file ? std::string(std::istreambuf_iterator(response.file->stream), {}) : response.body;
  }
  void tell(const std::string& what) { story += what + "; "; }
  std::string anybody() { return people[random_.below(people.size())]; }

  void act() {
    std::vector<Tab*> open;
    for (Tab& tab : host_.tabs) {
      if (tab.is_open()) open.push_back(&tab);
    }
    const std::size_t choice = random_.below(100);
    if (open.empty() || (choice < 22 && open.size() < 6)) return open_room(anybody());
    if (choice < 80) return use(*open[random_.below(open.size())]);
    if (choice < 86) return pass(random_.chance(0.5F) ? 65s : 3s);
    if (choice < 91) return change_disk();
    if (choice < 93) return change_quota();
    if (choice < 96) return restore(anybody());
    restart();
  }

  void open_room(const std::string& person) {
    const std::size_t place = random_.below(places_.size());
    json params = places_[place].params;
    params["start"] = random_.chance(0.85F);
    if (places_[place].game == "dungeon" && random_.chance(0.35F)) params["options"]["run"] = "new";
    tell(fmt::format("{} opens place {} (start {}, {})", person, place, params["start"].dump(),
                     params["options"].value("run", "as usual")));
    const json room = host_.make_room(person, params);
    if (!room.contains("code")) return;
    reached["led to its room"] += static_cast<int>(rooms_.contains(room["code"]));
    rooms_.try_emplace(room["code"], RoomModel{place});
    starter_ = person;
    follow(host_.enter(person, room));
  }

  /// Answers the host's question, and goes where it leads.
  void follow(Tab& tab) {
    if (tab.is_open() && tab.question()) {
      const auto choice = static_cast<SaveChoice>(random_.below(3));
      tell(fmt::format("answers {}", shell::EnumNameSaveChoice(choice)));
      RoomModel& room = rooms_.at(tab.code);
      if (choice == SaveChoice::StartOver) room.starts_over_after = room.round;
      host_.ask(tab, shell::CreateAnswerSave, choice);
      room.starts_over_after.reset();
    }
    if (tab.page.redirected_to.empty()) return;
    host_.ask(tab, shell::CreateLeave);
    host_.enter(tab.person, {{"code", std::exchange(tab.page.redirected_to, "")}, {"game", tab.game}});
  }

  void use(Tab& tab) {
    const std::size_t choice = random_.below(100);
    const std::string who = fmt::format("{} in place {}", tab.person, rooms_.at(tab.code).place);
    if (choice < 12) {
      tell(who + " leaves");
      host_.ask(tab, shell::CreateLeave);
    } else if (choice < 24) {
      tell(who + " closes the tab");
      host_.close(tab);
    } else if (choice < 36) {
      starter_ = anybody();
      tell(who + " invites " + starter_);
      follow(host_.join(starter_, tab));
    } else if (tab.me().playing()) {
      const int times = random_.between(1, 9);
      tell(fmt::format("{} plays {}", who, times));
      host_.advance(tab, times);
    } else if (tab.me().leader()) {
      tell(who + " starts a match");
      starter_ = tab.person;
      host_.ask(tab, shell::CreateStart);
      follow(tab);
    }
  }

  void pass(std::chrono::seconds time) {
    tell(fmt::format("{} s pass", time.count()));
    host_.wait(time);
  }

  void change_disk() {
    host_.fill_disk(full_ = !full_);
    tell(full_ ? "the disk fills" : "the disk has room");
    host_.wait(limits::save_retry);
  }

  void change_quota() {
    host_.allowed.documents_per_profile = host_.allowed.documents_per_profile == 1 ? 500 : 1;
    tell(fmt::format("the quota is {}", host_.allowed.documents_per_profile));
  }

  void restore(const std::string& person) {
    for (const char* game : {"dungeon", "towers"}) {
      for (const json& save : host_.saves(person, game)) {
        if (!save.value("replaced", false) || full_) continue;
        const auto [place, progress] = read_save(save);
        const Slot slot{person, place};
        tell(fmt::format("{} restores {} in place {}", person, progress, place));
        host_.call(person, "POST", "documents/" + save["id"].get<std::string>() + "/restore");
        seen_.replaced[slot].extract(progress);
        set_aside(slot);
        seen_.saves[slot] = progress;
        ++reached["restored"];
        return;
      }
    }
  }

  void restart() {
    std::vector<std::pair<std::string, std::string>> were_open;
    for (const Tab& tab : host_.tabs) {
      if (tab.is_open()) were_open.emplace_back(tab.person, tab.code);
    }
    const bool killed = random_.chance(0.5F);
    tell(killed ? "the host is killed" : "the host stops");
    if (killed) {
      host_.kill();
    } else if (const int unsaved = host_.stop();
               seen_.saves != acknowledged_.saves || seen_.scores != acknowledged_.scores) {
      EXPECT_GT(unsaved, 0) << "work was lost without a word";
      ++reached["lost at a stop"];
    }
    seen_ = acknowledged_;
    if (std::exchange(full_, false)) host_.fill_disk(false);
    host_.start();
    for (auto& [code, room] : rooms_) room = {room.place};
    for (const auto& [person, code] : were_open) {
      const json room = host_.call(person, "POST", "rooms/" + code + "/reopen");
      ASSERT_EQ(room.value("code", ""), code) << room.dump();
      starter_ = person;
      follow(host_.enter(person, room));
    }
  }

  void set_aside(const Slot& slot) {
    if (const auto save = seen_.saves.extract(slot)) seen_.replaced[slot].insert(save.mapped());
  }

  void note_state(Tab& tab) {
    RoomModel& room = rooms_.at(tab.code);
    if (tab.phase() != Phase::Lobby && tab.page.state()->channel() != room.round) {
      const Slot slot{starter_, room.place};
      if (room.starts_over_after == room.round) {
        reached["replaced"] += static_cast<int>(seen_.saves.contains(slot));
        set_aside(slot);
      }
      room = {room.place, starter_, tab.page.state()->channel()};
      if (seen_.saves.contains(slot)) room.must_resume_at = seen_.saves[slot];
    }
    if (tab.phase() != Phase::Over || std::exchange(room.ended, true)) return;
    seen_.saves.erase({room.owner, room.place});
    for (const auto* member : *tab.page.state()->members()) {
      if (member->seated() && !member->watching()) ++seen_.scores[{member->name()->str(), tab.game}];
    }
    ++reached["finished"];
  }

  void note_views() {
    std::map<Slot, std::string> writers;
    for (const Tab& tab : host_.tabs) {
      if (!tab.is_open() || tab.phase() != Phase::Playing || !tab.me().seated()) continue;
      RoomModel& room = rooms_.at(tab.code);
      const Slot slot{room.owner, room.place};
      EXPECT_EQ(writers.try_emplace(slot, tab.code).first->second, tab.code)
          << "two rooms are playing one save";
      if (const auto resumed = std::exchange(room.must_resume_at, std::nullopt)) {
        EXPECT_EQ(tab.progress, *resumed) << "a match took the place of a save unasked";
        ++reached["resumed"];
      }
      if (tab.progress > 0) seen_.saves[slot] = tab.progress;
      const auto stored = acknowledged_.saves.find(slot);
      if (!full_) {
        EXPECT_EQ(tab.save_failure(), "");
      } else if (tab.progress != (stored == acknowledged_.saves.end() ? 0 : stored->second)) {
        EXPECT_EQ(tab.save_failure(), "storage") << "a failed write was not told of";
        ++reached["told of a failure"];
      }
    }
    if (!full_) acknowledged_ = seen_;
  }

  /// Its place, and its progress.
  std::pair<std::size_t, int> read_save(const json& save) {
    const std::string content = host_.content_of(save);
    const auto place_of = [&](const std::string& mark) -> std::size_t {
      return std::ranges::find(places_, mark, &Place::mark) - places_.begin();
    };
    if (save["game"] == "dungeon") {
      const auto progress = dungeon::progress_in(bytes_of(content)).value();
      return {place_of(std::to_string(progress.map)), progress.turn};
    }
    const auto report = towers::read_saved_game(bytes_of(content)).value();
    return {place_of(report.match_info->scenario.map.title()), report.scene().towers.size()};
  }

  void check() {
    Ledger stored;
    for (const std::string person : people) {
      for (const char* game : {"dungeon", "towers"}) {
        if (const int count = host_.score_count(person, game); count > 0)
          stored.scores[{person, game}] = count;
        for (const json& save : host_.saves(person, game)) {
          const auto [place, progress] = read_save(save);
          if (save.value("replaced", false)) {
            stored.replaced[{person, place}].insert(progress);
          } else {
            stored.saves[{person, place}] = progress;
          }
        }
      }
    }
    EXPECT_EQ(stored.saves, acknowledged_.saves);
    EXPECT_EQ(stored.scores, acknowledged_.scores);
    for (const auto& [slot, replaced] : acknowledged_.replaced) {
      const std::multiset<int>& kept = stored.replaced[slot];
      EXPECT_TRUE(std::ranges::includes(replaced, kept));
      EXPECT_GE(kept.size(), std::min<std::size_t>(replaced.size(), Saves::replaced_per_slot));
    }
  }

  Random random_;
  RestartableHost host_;
  std::vector<Place> places_;
  std::map<std::string, RoomModel> rooms_;
  std::string starter_;  ///< Whoever last did something that can begin a match.
  bool full_ = false;
  Ledger seen_;
  Ledger acknowledged_;
};

void run_models(std::uint64_t first_seed, std::uint64_t count, int actions) {
  std::map<std::string, int> reached;
  for (std::uint64_t seed = first_seed; seed < first_seed + count; ++seed) {
    Model model(seed);
    model.run(actions);
    ASSERT_FALSE(testing::Test::HasFailure()) << "seed " << seed << ": " << model.story;
    for (const auto& [what, times] : model.reached) reached[what] += times;
  }
  for (const char* what : {"led to its room", "resumed", "replaced", "restored", "finished",
                           "told of a failure", "lost at a stop"})
    EXPECT_GT(reached[what], 0) << what;
}

TEST(SaveModel, EveryAcknowledgedSaveAndScoreIsThere) { run_models(1, 4, 150); }

TEST(LongSaveModel, EveryAcknowledgedSaveAndScoreIsThere) { run_models(100, 20, 400); }

}  // namespace
}  // namespace parlor
