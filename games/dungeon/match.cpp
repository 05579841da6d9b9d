#include "dungeon/match.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "dungeon/errors.hpp"
#include "dungeon/io/map_choice.hpp"
#include "dungeon/io/saved_run.hpp"
#include "dungeon/io/scores.hpp"
#include "dungeon/sim/recorder.hpp"
#include "dungeon/sim/statistics.hpp"
#include "engine/error_json.hpp"

namespace parlor::dungeon {

namespace {

constexpr std::size_t max_queued_orders = 16;
constexpr std::chrono::milliseconds guided_step{55};
/// At each step the host sends only as many views as the connection can take. Idle steps send the rest.
constexpr std::chrono::milliseconds idle_step{20};
/// So that a player can follow a fight that only bots are in.
constexpr std::chrono::milliseconds bots_fighting_step{220};
/// How long a player in danger can keep friends waiting before a bot takes their turn.
constexpr std::chrono::seconds turn_limit{4};
constexpr std::chrono::milliseconds waiting_step{100};
/// More than a bot needs to turn, see to its pack and act.
constexpr int most_orders_in_a_turn = 32;
/// A bot that has not won by then gives up. A longer run has as many for each three floors.
constexpr int max_bot_steps = 40'000;
constexpr int ranks_shown = 10;

StandInPolicy stand_in_policy(const MatchSetup& setup) {
  using enum StandInPolicy::When;
  if (DungeonMatch::seating(setup.options).bots) return {while_absent};
  return {setup.maker ? never : until_first_player};
}

}  // namespace

Seating DungeonMatch::seating(const Options& options) {
  const auto heroes = static_cast<int>(options.number("heroes").value());
  return {.seats = heroes, .watchers = 8, .bots = heroes > 1};
}

DungeonMatch::DungeonMatch(SharedContent content, const MatchSetup& setup, Services& services)
    : SeatedMatch(seating(setup.options), stand_in_policy(setup), setup.save),
      content_(std::move(content)),
      services_(services),
      plan_(plan_from(setup.options, setup.seed)),
      maker_(setup.maker),
      resumed_(setup.save),
      pilots_(plan_.heroes),
      controllers_(plan_.heroes) {
  if (setup.keeps_statistics) statistics_.emplace();
  if (!setup.document) {
    begin();
    return;
  }
  const auto load = [upload = setup.document, defaults = content_, saved = resumed_] {
    return playable_map(*upload, defaults, saved ? Bytes(saved->content) : Bytes());
  };
  services.run<PlayableMap>(load, [this](Expected<PlayableMap> map) {
    if (!map) {
      failure_ = map.error();
      return;
    }
    map_ = std::move(*map);
    begin();
  });
}

void DungeonMatch::begin() {
  const PlayableMap* map = map_ ? &*map_ : nullptr;
  if (const auto saved = std::exchange(resumed_, std::nullopt)) {
    world_ = map != nullptr ? resume_run(saved->content, map->content, map->fingerprint, &map->level)
                            : resume_run(saved->content, content_, 0, nullptr);
    if (world_ && world_->heroes.size() != pilots_.size()) world_.reset();
    if (!world_) failure_ = errors::save_does_not_fit();
  } else if (map != nullptr) {
    const Plan plan{.seed = plan_.seed,
                    .ruleset = map->content->ruleset,
                    .heroes = plan_.heroes,
                    .first_class = plan_.first_class};
    world_.emplace(map->content, Progress{.plan = plan, .map = map->fingerprint}, map->level);
  } else {
    world_.emplace(content_, plan_);
  }
  if (!world_) return;
  for (std::size_t hero = 0; hero < pilots_.size(); ++hero) pilots_[hero].kills_before = kills_of(hero);
  states_ = turn_states(*world_);
  note_controllers();
}

void DungeonMatch::note_rank(PersonId person, int rank) {
  const auto found = last_seats().find(person);
  const Seat seat = is_party() && found != last_seats().end() ? found->second : Seat{0};
  if (!is_player(seat)) return;
  pilots_[index(seat)].rank = rank <= ranks_shown ? rank : 0;
  if (ClientState* client = client_at(seat)) client->repeat();
}

/// A lone hero's run is saved as the maker's, so nobody else may play it.
std::optional<Seat> DungeonMatch::choose_seat(const Entrant& entrant) {
  if (!is_party() && maker_ && entrant.person != maker_) return std::nullopt;
  return SeatedMatch::choose_seat(entrant);
}

ClientState DungeonMatch::make_client(Seat seat) const {
  return is_player(seat) ? ClientState(ClientState::Viewer::player, index(seat))
                         : ClientState(ClientState::Viewer::watcher);
}

void DungeonMatch::on_connect(Seat seat) {
  if (is_player(seat)) pilots_[index(seat)].is_idle = false;
  note_controllers();
}

void DungeonMatch::on_disconnect(Seat seat) {
  if (is_player(seat)) pilots_[index(seat)].auto_travel.stop();
  note_controllers();
}

void DungeonMatch::note_controllers() {
  bots_rest_ = false;
  if (!is_party()) return;
  std::vector<Controller> now(pilots_.size());
  for (std::size_t hero = 0; hero < now.size(); ++hero)
    now[hero].is_bot = is_bots(hero) || pilots_[hero].is_idle;
  for (const Participant& one : participants()) {
    if (is_player(one.seat)) now[index(one.seat)].name = one.entrant.name;
  }
  if (std::exchange(controllers_, now) == now) return;
  for_each_client([](Seat /*seat*/, ClientState& client) { client.repeat(); });
}

bool DungeonMatch::input(Seat seat, Bytes message) {
  const auto order = read_order(message);
  if (!order || !is_player(seat)) return false;
  auto& orders = pilots_[index(seat)].orders;
  if (is_running() && orders.size() < max_queued_orders) orders.push_back(*order);
  return true;
}

/// The first player who is up and at the keys, or else anybody who is up.
std::size_t DungeonMatch::leader() const {
  std::size_t best = 0;
  const auto rank = [&](std::size_t hero) {
    return std::tuple(!world_->heroes[hero].is_up(), is_bots(hero), pilots_[hero].is_idle);
  };
  for (std::size_t hero = 1; hero < pilots_.size(); ++hero) {
    if (rank(hero) < rank(best)) best = hero;
  }
  return best;
}

bool DungeonMatch::is_kept_waiting() const {
  const auto any_player_is = [&](TurnState state) {
    for (std::size_t hero = 0; hero < states_.size(); ++hero) {
      if (states_[hero] == state && !is_bots(hero) && (state == TurnState::ToAct || !pilots_[hero].is_idle))
        return true;
    }
    return false;
  };
  return any_player_is(TurnState::ToAct) &&
         (any_player_is(TurnState::Acted) || any_player_is(TurnState::Down));
}

std::optional<Duration> DungeonMatch::next_step() const {
  if (!is_running()) return std::nullopt;
  if (std::ranges::any_of(pilots_, [](const Pilot& pilot) { return !pilot.orders.empty(); }))
    return Duration::zero();
  for (std::size_t hero = 0; hero < pilots_.size(); ++hero) {
    if (pilots_[hero].auto_travel.is_leading() && states_[hero] != TurnState::Acted) return guided_step;
  }
  if (is_party() ? bots_may_play() && !bots_rest_ : is_bots(0))
    return std::ranges::count(states_, TurnState::ToAct) > 0 ? bots_fighting_step : guided_step;
  const auto is_behind = [&](const Participant& one) { return one.client && one.client->is_behind(*world_); };
  if (std::ranges::any_of(participants(), is_behind)) return idle_step;
  return is_kept_waiting() ? std::optional<Duration>(waiting_step) : std::nullopt;
}

void DungeonMatch::carry_out(const Order& order, std::size_t hero) {
  statistics_ ? apply_and_count(*world_, order, hero, *statistics_) : apply_order(*world_, order, hero);
  states_ = turn_states(*world_);
}

bool DungeonMatch::step_player(std::size_t hero) {
  Pilot& pilot = pilots_[hero];
  if (!pilot.orders.empty()) {
    const Order order = pilot.orders.front();
    pilot.orders.pop_front();
    pilot.auto_travel.stop();
    pilot.is_idle = false;
    has_had_order_ = true;
    if (order.verb != Verb::Travel && order.verb != Verb::Explore) {
      carry_out(order, hero);
      return true;
    }
    pilot.auto_travel.begin(order, world_->progress.turn);
  }
  if (states_[hero] == TurnState::Down) pilot.auto_travel.stop();
  if (!pilot.auto_travel.is_leading() || states_[hero] == TurnState::Acted) return false;
  if (const auto order = pilot.auto_travel.next(*world_, hero)) carry_out(*order, hero);
  return true;
}

/// In a party it gives all the orders that lead up to one action.
bool DungeonMatch::step_bot(std::size_t hero) {
  if (!is_party() && !world_->content().is_modern()) {
    carry_out(classic_bot_.next(build_snapshot(*world_)), hero);
    return true;
  }
  const auto seat = static_cast<Seat>(hero);
  const BotDuty duty{.leader = is_bots(hero) || leader() != hero ? leader() : (hero + 1) % pilots_.size(),
                     .stands_in = is_taken(seat) || last_person_in(seat)};
  for (int count = 0; count < most_orders_in_a_turn && is_running(); ++count) {
    if (states_[hero] == TurnState::Down || states_[hero] == TurnState::Acted) return count > 0;
    const Facing facing = world_->heroes[hero].facing;
    const auto order = pilots_[hero].bot.next(build_snapshot(*world_, hero), duty);
    if (!order) return count > 0;
    carry_out(*order, hero);
    const bool only_turned =
        order->verb == Verb::Face || (order->verb == Verb::Go && facing != world_->heroes[hero].facing);
    if (!only_turned && order->verb != Verb::Move && order->verb != Verb::Drop) return true;
  }
  carry_out({Verb::Wait}, hero);
  return true;
}

bool DungeonMatch::step_bots() {
  bool acted = false;
  for (std::size_t hero = 0; hero < pilots_.size() && is_running(); ++hero) {
    if (is_bots(hero) && (!is_party() || bots_may_play())) acted = step_bot(hero) || acted;
  }
  return acted;
}

/// Once a player has let the limit pass, their turns are taken without a wait until they give an order.
bool DungeonMatch::cover_for_idle_players(Duration elapsed) {
  waited_ = is_kept_waiting() ? waited_ + elapsed : Duration::zero();
  bool acted = false;
  for (std::size_t hero = 0; hero < pilots_.size() && is_running() && is_kept_waiting(); ++hero) {
    Pilot& pilot = pilots_[hero];
    if (is_bots(hero) || states_[hero] != TurnState::ToAct || (!pilot.is_idle && waited_ < turn_limit))
      continue;
    pilot.is_idle = true;
    acted = step_bot(hero) || acted;
  }
  return acted;
}

void DungeonMatch::on_step() {
  World& world = *world_;
  const Duration elapsed = next_step().value_or(Duration::zero());
  const int turn = world.progress.turn;
  const std::vector<Event> earlier = std::exchange(world.events, {});
  bool changed = false;
  for (std::size_t hero = 0; hero < pilots_.size(); ++hero) changed = step_player(hero) || changed;
  // If a player's order ended the turn, its outcome is shown before any bot acts in the next.
  const bool bots_wait = is_party() && world.progress.turn != turn;
  if (!bots_wait) changed = step_bots() || changed;
  if (is_party()) changed = cover_for_idle_players(elapsed) || changed;
  if (world.progress.turn != turn) waited_ = {};
  note_controllers();
  bots_rest_ = !changed;
  if (!changed) {
    world.events = earlier;
    return;
  }
  const int limit = max_bot_steps * ((world.progress.plan.floors + 2) / 3);
  if (++tick_ >= limit && !has_had_player() && !maker_ && is_running()) world.progress.fate = Fate::dead;

  save();
  for_each_client([&](Seat /*seat*/, ClientState& client) { client.note(world); });
}

void DungeonMatch::save() {
  if (!maker_) return;
  if (is_running())
    return services_.save({save_run(*world_), is_party() ? last_seats() : std::map<PersonId, Seat>()});
  const std::string title = map_ ? map_->title : "";
  std::vector<Score> scores;
  for (const auto& [person, seat] : is_party() ? last_seats() : std::map<PersonId, Seat>{{*maker_, Seat{0}}})
    scores.push_back(score_of(*world_, person, title));
  services_.finish(std::move(scores));
}

bool DungeonMatch::write_update(Seat seat, ClientState& client, Buffer& out) {
  if (failure_) {
    write_failure(error_json_text(*failure_), out);
    disconnect(seat);
    return true;
  }
  if (!world_) return false;
  if (!client.is_due()) return client.write_art(*world_, out);
  client.write(*world_, is_player(seat) ? pilots_[index(seat)].rank : 0, out, controllers_);
  return true;
}

bool DungeonMatch::is_playing(Seat seat) const { return is_player(seat) && !outcome(); }

int DungeonMatch::kills_of(std::size_t hero) const {
  return is_party() ? world_->heroes[hero].kills : world_->progress.kills;
}

Standing DungeonMatch::standing(Seat seat) const {
  if (!world_) return {};
  return {.won = world_->progress.fate == Fate::won,
          .tallies = {{"kills", kills_of(index(seat)) - pilots_[index(seat)].kills_before}},
          .score = world_->score()};
}

std::optional<Outcome> DungeonMatch::outcome() const {
  if (!world_ || is_running()) return std::nullopt;
  return Outcome{tick_,
                 world_->progress.fate == Fate::won ? std::optional<std::string>("hero") : std::nullopt};
}

std::unique_ptr<Recorder> DungeonMatch::recorder() {
  return std::make_unique<WorldRecorder>(world_, tick_, controllers_);
}

std::uint64_t DungeonMatch::state_hash() const { return world_ ? fingerprint_of(save_run(*world_)) : 0; }

MatchStatistics DungeonMatch::statistics() const { return finish_statistics(*world_, statistics_.value()); }

void DungeonMatch::report(nlohmann::json& object) const {
  const Progress& progress = world_->progress;
  object.update(
      {{"dungeon_seed", progress.plan.seed},
       {"turns", progress.turn},
       {"floor", progress.floor},
       {"level", world_->heroes[0].level},
       {"kills", progress.kills},
       {"score", world_->score()},
       {"gave_up", progress.fate == Fate::dead && std::ranges::any_of(world_->heroes, &Hero::is_up)}});
  if (const auto killer = world_->killer_name()) object["killer"] = *killer;
}

}  // namespace parlor::dungeon
