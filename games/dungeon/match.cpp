#include "dungeon/match.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "dungeon/io/saved_run.hpp"
#include "dungeon/io/scores.hpp"
#include "dungeon/sim/recorder.hpp"

namespace parlor::dungeon {

namespace {

constexpr Seat player{0};
constexpr std::size_t most_orders_waiting = 16;
constexpr std::chrono::milliseconds guided_step{55};
/// The host offers views at each step, and only as many as the line can take. So idle steps carry the rest.
constexpr std::chrono::milliseconds idle_step{20};
/// A bot that has not won by then gives up.
constexpr int bot_patience = 40'000;
constexpr int places_shown = 10;

}  // namespace

Run::Run(SharedContent content, const MatchSetup& setup, Services& services)
    : content_(std::move(content)),
      services_(services),
      plan_(plan_from(setup.options, setup.seed)),
      maker_(setup.maker),
      resumed_(setup.save) {
  if (!maker_) bot_.emplace();
  if (!setup.document) {
    begin();
    return;
  }
  const auto load = [upload = setup.document, usual = content_] { return playable_map(*upload, usual); };
  services.run<PlayableMap>(load, [this](Expected<PlayableMap> map) {
    if (!map) {
      failure_ = map.error().text();
      return;
    }
    map_ = std::move(*map);
    begin();
  });
}

void Run::begin() {
  const PlayableMap* map = map_ ? &*map_ : nullptr;
  if (const auto saved = std::exchange(resumed_, std::nullopt)) {
    world_ = map != nullptr ? resume_run(saved->content, map->content, map->fingerprint, &map->level)
                            : resume_run(saved->content, content_, 0, nullptr);
    if (!world_) failure_ = "the saved run does not fit this map; it is kept until you start over";
  } else if (map != nullptr) {
    world_.emplace(map->content, Progress{.plan = {.seed = plan_.seed}, .map = map->fingerprint}, map->level);
  } else {
    world_.emplace(content_, plan_);
  }
  if (world_) kills_before_ = world_->progress.kills;
}

void Run::note_rank(PersonId /*person*/, int rank) {
  place_ = rank <= places_shown ? rank : 0;
  if (const auto own = screens_.find(player); own != screens_.end() && own->second) own->second->repeat();
}

std::optional<Seat> Run::join(const Entrant& entrant) {
  if (entrant.role == Role::player) {
    // The run is saved as the maker's, so nobody else may spend it.
    if ((maker_ && entrant.person != maker_) || !screens_.try_emplace(player).second) return std::nullopt;
    bot_.reset();
    return player;
  }
  for (int number = 1; number <= most_watchers; ++number) {
    if (const auto seat = static_cast<Seat>(number); screens_.try_emplace(seat).second) return seat;
  }
  return std::nullopt;
}

void Run::connect(Seat seat) {
  screens_[seat].emplace(seat == player ? ClientState::Viewer::player : ClientState::Viewer::watcher);
}

void Run::disconnect(Seat seat) {
  screens_[seat].reset();
  if (seat == player) guide_.stop();
}

void Run::leave(Seat seat) {
  disconnect(seat);
  screens_.erase(seat);
}

bool Run::input(Seat seat, Bytes message) {
  const auto order = read_order(message);
  if (!order || seat != player) return false;
  if (is_on() && orders_.size() < most_orders_waiting) orders_.push_back(*order);
  return true;
}

std::optional<Duration> Run::next_step() const {
  if (!is_on()) return std::nullopt;
  if (!orders_.empty()) return Duration::zero();
  if (has_order()) return guided_step;
  const auto is_behind = [&](const auto& entry) { return entry.second && entry.second->is_behind(*world_); };
  return std::ranges::any_of(screens_, is_behind) ? std::optional<Duration>(idle_step) : std::nullopt;
}

std::optional<Order> Run::next_order() {
  if (bot_) return bot_->next(build_snapshot(*world_));
  if (!orders_.empty()) {
    const Order order = orders_.front();
    orders_.pop_front();
    guide_.stop();
    if (order.verb != Verb::Travel && order.verb != Verb::Explore) return order;
    guide_.begin(order, world_->progress.turn);
  }
  return guide_.next(*world_);
}

void Run::step() {
  if (!is_on() || !has_order()) return;
  World& world = *world_;
  world.events.clear();
  if (const auto order = next_order()) obey(world, *order);
  if (++tick_ >= bot_patience && bot_ && is_on()) world.progress.fate = Fate::dead;

  save();
  for (auto& [seat, screen] : screens_) {
    if (screen) screen->note(world);
  }
}

void Run::save() {
  if (!maker_) return;
  if (is_on()) return services_.save({save_run(*world_)});
  services_.finish({score_of(*world_, *maker_, map_ ? map_->title : "")});
}

bool Run::write_view(Seat seat, Buffer& out) {
  auto& screen = screens_.at(seat);
  if (screen && !failure_.empty()) {
    write_failure(failure_, out);
    screen.reset();
    return true;
  }
  if (!screen || !world_) return false;
  if (!screen->is_due()) return screen->write_art(*world_, out);
  screen->write(*world_, place_, out);
  return true;
}

bool Run::is_playing(Seat seat) const { return seat == player && !outcome(); }

Standing Run::standing(Seat /*seat*/) const {
  if (!world_) return {};
  return {world_->progress.fate == Fate::won, {{"kills", world_->progress.kills - kills_before_}}};
}

std::optional<Outcome> Run::outcome() const {
  if (!world_ || is_on()) return std::nullopt;
  return Outcome{tick_,
                 world_->progress.fate == Fate::won ? std::optional<std::string>("hero") : std::nullopt};
}

std::unique_ptr<Recorder> Run::recorder() { return std::make_unique<RunRecorder>(world_, tick_); }

std::uint64_t Run::state_hash() const { return world_ ? fingerprint_of(save_run(*world_)) : 0; }

void Run::report(nlohmann::json& object) const {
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
