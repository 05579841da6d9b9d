// People come and go in every game, round after round, to show whether the host gives back what they took.

#include <deque>

#include "bench.hpp"
#include "core/random.hpp"
#include "visitor.hpp"

namespace parlor::bench {

namespace {

using namespace std::chrono_literals;
using nlohmann::json;

constexpr int party_size = 2;
constexpr auto stay = 500ms;

class Soak {
 public:
  Soak() : games_(json::parse(fetch(host_.port(), {.path = "/api/games"})).at("games")) {}

  /// A party of new visitors plays each game. One of each drops and comes back; then they all either leave or
  /// vanish, and the owner deletes their profiles.
  void play_round() {
    std::deque<Visitor::Invitation> invitations;
    for (const json& game : games_) {
      const std::string maker = host_.new_profile();
      const std::string room = host_.new_room(maker, {{"game", game.at("id")}, {"start", true}});
      invitations.push_back({room, maker});
      for (int guest = 1; guest < party_size; ++guest) invitations.push_back({room, host_.new_profile()});
    }
    std::deque<std::optional<Visitor>> visitors(invitations.size());
    const auto bring = [&](std::size_t one) {
      const Visitor& visitor = visitors[one].emplace(context_, host_, invitations[one]);
      await(context_, "a first view", [&] { return visitor.views() > 0; });
      ++visits_;
    };
    for (std::size_t one = 0; one < visitors.size(); ++one) bring(one);
    context_.run_for(stay);
    for (std::size_t first = 0; first < visitors.size(); first += party_size)
      bring(first + random_.below(party_size));
    context_.run_for(stay);
    for (std::optional<Visitor>& visitor : visitors)
      random_.chance(0.7F) ? visitor->leave() : visitor.reset();
    await(context_, "everybody to leave", [&] {
      return std::ranges::none_of(visitors, [](const auto& one) { return one && one->is_connected(); });
    });
    clear_away();
  }

  [[nodiscard]] json sample() const {
    return {{"visits", visits_},
            {"rss_mb", host_.process().rss_mb()},
            {"descriptors", host_.process().descriptors()}};
  }

 private:
  void clear_away() {
    const json profiles = host_.as_owner("GET", "profiles").at("profiles");
    for (const json& profile : profiles)
      std::ignore = host_.as_owner("DELETE", "profiles/" + profile.at("id").dump());
    await(context_, "the rooms to close", [&] {
      const json status = host_.as_owner("GET", "status");
      return status.at("rooms").empty() && status.at("connections") == 1;
    });
    context_.run_for(50ms);
  }

  RunningHost host_{RunningHost::Settings{}};
  json games_;
  Context context_;
  Random random_{1};
  int visits_ = 0;
};

}  // namespace

void add_soak(CLI::App& app, const Print& print) {
  constexpr int samples = 10;
  const auto rounds = std::make_shared<int>(300);
  CLI::App* command =
      app.add_subcommand("soak", "A real host's memory and descriptors, as people come and go");
  command->add_option("--rounds", *rounds, "Each takes a second or two")
      ->check(CLI::Range(samples, 100'000))
      ->capture_default_str();
  command->callback([=] {
    Soak soak;
    json taken = json::array();
    for (int round = 1; round <= *rounds; ++round) {
      soak.play_round();
      if (round % (*rounds / samples) == 0) taken.push_back(soak.sample());
    }
    print({{"rounds", *rounds}, {"samples", taken}});
  });
}

}  // namespace parlor::bench
