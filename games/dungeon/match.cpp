#include "dungeon/match.hpp"

#include <nlohmann/json.hpp>

#include "dungeon/files/saved_run.hpp"
#include "dungeon/files/scores.hpp"
#include "dungeon/rules/recorder.hpp"

namespace parlor::dungeon {

namespace {

constexpr Seat player{0};
constexpr std::size_t most_orders_waiting = 16;
constexpr std::chrono::milliseconds guided_step{55};
/// The host offers views at each step, and only as many as the line can take. So idle steps carry the rest.
constexpr std::chrono::milliseconds idle_step{20};
/// A bot that has not won by then gives up.
constexpr int bot_patience = 40'000;

DocumentName scores_name() { return {"scores", "best"}; }

}  // namespace

Run::Run(SharedContent content, const MatchSetup& setup, Services& services)
    : content_(std::move(content)),
      services_(services),
      plan_(plan_from(setup.options, setup.seed)),
      maker_(setup.maker),
      saved_run_(setup.snapshot.value_or(Buffer{})) {
  if (setup.document) {
    map_ = std::make_shared<std::optional<PlayableMap>>();
    const auto read = [map = map_, upload = setup.document, usual = content_]() -> JobResult {
      auto playable = playable_map(*upload, usual);
      if (!playable) return std::unexpected(playable.error());
      *map = std::move(*playable);
      return Buffer{};
    };
    errands_[services.run(read)] = [this](const JobResult& result) {
      if (!result) failure_ = result.error().text();
    };
  }
  if (maker_) {
    errands_[services.load(scores_name())] = [this](const JobResult& result) {
      scores_ = result.value_or(Buffer{});
    };
    if (setup.options.word("run") == "continue")
      errands_[services.load(save_name())] = [this](const JobResult& result) {
        saved_run_ = result.value_or(Buffer{});
      };
  } else {
    bot_.emplace();
  }
  if (errands_.empty()) begin();
}

void Run::begin() {
  if (!failure_.empty()) return;
  if (map_) {
    const PlayableMap& map = **map_;
    world_ = resume_run(saved_run_, map.content, map.fingerprint, &map.level);
    if (!world_)
      world_.emplace(map.content, Progress{.plan = {.seed = plan_.seed}, .map = map.fingerprint}, map.level);
  } else {
    world_ = resume_run(saved_run_, content_, 0, nullptr);
    if (!world_) world_.emplace(content_, plan_);
  }
  saved_run_ = {};
  kills_before_ = world_->progress.kills;
}

void Run::receive(Ticket ticket, const JobResult& result) {
  if (ticket == saving_) {
    saving_.reset();
    if (unsaved_) save();
  } else if (const auto errand = errands_.extract(ticket)) {
    errand.mapped()(result);
    if (errands_.empty()) begin();
  }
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
  screens_[seat].emplace(seat == player ? Screen::Viewer::player : Screen::Viewer::watcher);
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
  if (bot_) return bot_->next(*world_);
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

  if (!is_on()) finish();
  save();
  for (auto& [seat, screen] : screens_) {
    if (screen) screen->note(world);
  }
}

/// One save is under way at a time, so a slow disk is never given a queue of stale ones.
void Run::save() {
  if (!maker_) return;
  unsaved_ = saving_.has_value();
  if (!unsaved_) saving_ = services_.save(save_name(), snapshot().value_or(Buffer{}));
}

void Run::wind_up() {
  saving_.reset();
  if (unsaved_) save();
}

void Run::finish() {
  if (!maker_) return;
  Ranked ranked = rank_run(scores_, *world_, map_ ? (*map_)->title : "");
  place_ = ranked.place;
  services_.save(scores_name(), std::move(ranked.scores));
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

std::optional<Buffer> Run::snapshot() const {
  return is_on() ? std::optional(save_run(*world_)) : std::nullopt;
}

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
