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
/// A bot that has not won by then gives up.
constexpr int max_bot_steps = 40'000;
constexpr int ranks_shown = 10;

}  // namespace

DungeonMatch::DungeonMatch(SharedContent content, const MatchSetup& setup, Services& services)
    : SeatedMatch(seating,
                  {setup.maker ? StandInPolicy::When::never : StandInPolicy::When::until_first_player}),
      content_(std::move(content)),
      services_(services),
      plan_(plan_from(setup.options, setup.seed)),
      maker_(setup.maker),
      resumed_(setup.save) {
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
    if (!world_) failure_ = errors::save_does_not_fit();
  } else if (map != nullptr) {
    world_.emplace(map->content, Progress{.plan = {.seed = plan_.seed}, .map = map->fingerprint}, map->level);
  } else {
    world_.emplace(content_, plan_);
  }
  if (world_) kills_before_ = world_->progress.kills;
}

void DungeonMatch::note_rank(PersonId /*person*/, int rank) {
  rank_ = rank <= ranks_shown ? rank : 0;
  if (ClientState* client = client_at(player)) client->repeat();
}

/// The run is saved as the maker's, so nobody else may play it.
std::optional<Seat> DungeonMatch::choose_seat(const Entrant& entrant) {
  if (is_taken(player) || (maker_ && entrant.person != maker_)) return std::nullopt;
  return player;
}

ClientState DungeonMatch::make_client(Seat seat) const {
  return ClientState(seat == player ? ClientState::Viewer::player : ClientState::Viewer::watcher);
}

void DungeonMatch::on_disconnect(Seat seat) {
  if (seat == player) auto_travel_.stop();
}

bool DungeonMatch::input(Seat seat, Bytes message) {
  const auto order = read_order(message);
  if (!order || seat != player) return false;
  if (is_running() && orders_.size() < max_queued_orders) orders_.push_back(*order);
  return true;
}

std::optional<Duration> DungeonMatch::next_step() const {
  if (!is_running()) return std::nullopt;
  if (!orders_.empty()) return Duration::zero();
  if (has_order()) return guided_step;
  const auto is_behind = [&](const Participant& one) { return one.client && one.client->is_behind(*world_); };
  return std::ranges::any_of(participants(), is_behind) ? std::optional<Duration>(idle_step) : std::nullopt;
}

std::optional<Order> DungeonMatch::next_order() {
  if (is_bot(player)) return bot_.next(build_snapshot(*world_));
  if (!orders_.empty()) {
    const Order order = orders_.front();
    orders_.pop_front();
    auto_travel_.stop();
    if (order.verb != Verb::Travel && order.verb != Verb::Explore) return order;
    auto_travel_.begin(order, world_->progress.turn);
  }
  return auto_travel_.next(*world_);
}

void DungeonMatch::on_step() {
  if (!has_order()) return;
  World& world = *world_;
  world.events.clear();
  if (const auto order = next_order())
    statistics_ ? apply_and_count(world, *order, *statistics_) : apply_order(world, *order);
  if (++tick_ >= max_bot_steps && is_bot(player) && is_running()) world.progress.fate = Fate::dead;

  save();
  for_each_client([&](Seat /*seat*/, ClientState& client) { client.note(world); });
}

void DungeonMatch::save() {
  if (!maker_) return;
  if (is_running()) return services_.save({save_run(*world_)});
  services_.finish({score_of(*world_, *maker_, map_ ? map_->title : "")});
}

bool DungeonMatch::write_update(Seat seat, ClientState& client, Buffer& out) {
  if (failure_) {
    write_failure(error_json_text(*failure_), out);
    disconnect(seat);
    return true;
  }
  if (!world_) return false;
  if (!client.is_due()) return client.write_art(*world_, out);
  client.write(*world_, rank_, out);
  return true;
}

bool DungeonMatch::is_playing(Seat seat) const { return seat == player && !outcome(); }

Standing DungeonMatch::standing(Seat /*seat*/) const {
  if (!world_) return {};
  return {.won = world_->progress.fate == Fate::won,
          .tallies = {{"kills", world_->progress.kills - kills_before_}},
          .score = world_->score()};
}

std::optional<Outcome> DungeonMatch::outcome() const {
  if (!world_ || is_running()) return std::nullopt;
  return Outcome{tick_,
                 world_->progress.fate == Fate::won ? std::optional<std::string>("hero") : std::nullopt};
}

std::unique_ptr<Recorder> DungeonMatch::recorder() { return std::make_unique<WorldRecorder>(world_, tick_); }

std::uint64_t DungeonMatch::state_hash() const { return world_ ? fingerprint_of(save_run(*world_)) : 0; }

MatchStatistics DungeonMatch::statistics() const { return finish_statistics(*world_, statistics_.value()); }

void DungeonMatch::report(nlohmann::json& object) const {
  const Progress& progress = world_->progress;
  object.update({{"dungeon_seed", progress.plan.seed},
                 {"turns", progress.turn},
                 {"floor", progress.floor},
                 {"level", world_->hero.level},
                 {"kills", progress.kills},
                 {"score", world_->score()},
                 {"gave_up", progress.fate == Fate::dead && world_->hero.health > 0}});
  if (progress.killer != SpeciesId::none) object["killer"] = world_->content()[progress.killer].name;
}

}  // namespace parlor::dungeon
