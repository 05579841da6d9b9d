#include "royale/client/session.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "royale/shared/shot.hpp"

namespace parlor::royale {

namespace {

constexpr std::size_t most_actions = 8;
/// With this many seconds unanswered the connection is lost, and predicting further would only mean a larger
/// correction.
constexpr float longest_prediction = 1.5F;
/// Effects older than this many seconds, as after a tab was hidden, are no longer shown.
constexpr float stale_after = 0.5F;

template <class T>
void append(std::vector<T>& to, const std::vector<T>& more) {
  to.insert(to.end(), more.begin(), more.end());
}

}  // namespace

Session::Session(MatchInfo match_info)
    : match_info_(std::move(match_info)),
      map_(match_info_.landscape, rules()),
      terrain_(map_, Condition::gone),
      decoder_(rules()),
      timeline_(rules()),
      prediction_(terrain_, rules()) {}

bool Session::receive(Bytes view, Millis now) {
  if (!decoder_.decode(view)) return false;
  const ViewEvents& news = decoder_.news();
  if (!std::ranges::all_of(news.obstacles, [this](const ObstacleUpdate& one) { return place(one); }))
    return false;
  append(frame_events_.notices, news.notices);

  Body confirmed = latest().self;
  if (latest().watching) confirmed.life = Life::dead;
  prediction_.reconcile(confirmed, news.commands_done);

  Timeline::View played{latest(), news.obstacles};
  if (!started()) {
    advanced_at_ = now;
    append(frame_events_.obstacles, played.obstacles);
  }
  timeline_.add(std::move(played), now);
  return true;
}

bool Session::place(const ObstacleUpdate& news) {
  if (!map_.walls().bounds().grown(-1).contains(news.corner)) return false;
  const ObstacleId known = map_.obstacle_on(news.corner);
  terrain_.set(known != ObstacleId::none ? known : map_.add(news.corner, news.kind, rules()), news.condition);
  return true;
}

bool Session::receive_kill_cam(Bytes message) {
  const auto has_known_weapons = [this](const Overview& moment) {
    return std::ranges::all_of(moment.players, [this](const RecordedPlayer& player) {
      return index(player.appearance.weapon) < rules().weapons.size();
    });
  };
  if (!decode_kill_cam(message, kill_cam_.emplace()) ||
      !std::ranges::all_of(kill_cam_->moments, has_known_weapons))
    kill_cam_.reset();
  return kill_cam_.has_value();
}

void Session::act(Action action) {
  if (action.verb == Verb::drop_gun || action.verb == Verb::drop_item)
    auto_pickup_.note_drop(latest(), rules());
  if (actions_.size() < most_actions) actions_.push_back(action);
}

bool Session::in_control() const { return !latest().watching && !(latest().result && latest().result->over); }

void Session::advance(Millis now, const Controls& controls) {
  if (!started()) return;
  for (const Timeline::View& view : timeline_.play_to(now)) collect_events(view);

  const float seconds =
      std::max(0.0F, std::chrono::duration<float>(now - std::exchange(advanced_at_, now)).count());
  prediction_.decay_error(seconds);
  aim_ = Angle::of(controls.aim);
  // A click that begins and ends between two ticks still fires.
  trigger_pulled_ = trigger_pulled_ || controls.firing;
  const float ticks =
      std::min(seconds * static_cast<float>(rules().tick_rate), static_cast<float>(max_commands_per_message));
  for (tick_fraction_ += ticks; tick_fraction_ > 1;) issue_command(controls, --tick_fraction_);
}

void Session::issue_command(const Controls& controls, float ticks_ago) {
  Command command{.firing = std::exchange(trigger_pulled_, false) || controls.firing};
  const bool over = latest().result && latest().result->over;
  if (over || std::cmp_greater(prediction_.unconfirmed(), rules().ticks(longest_prediction))) {
    own_shots_ = {};
    return;
  }
  command.steer(controls.walk, aim_);
  command.seen_tick = static_cast<std::uint8_t>(
      round_to_int(timeline_.moment() - static_cast<float>(floor_to_int(ticks_ago))));
  if (!actions_.empty()) {
    command.action = actions_.front();
    actions_.pop_front();
  } else if (const Body& body = prediction_.body(); controls.auto_pickup && in_control() && !body.riding() &&
                                                    body.life == Life::standing && !body.airborne()) {
    // Beside a knocked teammate the same command would start to revive them.
    const bool is_needed = std::ranges::count(latest().team, Life::knocked, &Mate::life) > 0;
    if (!is_needed) command.action = auto_pickup_.next(body, latest(), terrain_, rules()).value_or(Action());
  }
  unsent_.push_back(command);

  const MoveResult move_result = prediction_.apply(command);
  if (move_result.attacked) {
    Body body = prediction_.body();
    if (body.riding()) body.position = subject().position;
    own_shots_.fire(body, move_result, rules());
    frame_events_.attacks.push_back({0, body.position, body.aim, body.inventory.weapon()});
  }
  own_shots_.fly(terrain_, timeline_.players(), rules(), frame_events_.effects);
}

void Session::collect_events(const Timeline::View& view) {
  const Snapshot& snapshot = view.snapshot;
  append(frame_events_.obstacles, view.obstacles);
  if (timeline_.moment() - moment_of(snapshot.tick) > static_cast<float>(rules().ticks(stale_after))) return;

  for (const SeenEffect& effect : snapshot.effects) {
    const bool on_terrain = effect.kind == EffectKind::wall_hit || effect.kind == EffectKind::obstacle_hit;
    const bool already_shown = on_terrain && effect.by_me && !snapshot.watching;
    if (!already_shown) frame_events_.effects.push_back(effect);
  }
  frame_events_.heard |= snapshot.heard;
  note_near_misses(snapshot);
  for (const SeenPlayer& player : snapshot.players) {
    if (player.attacked)
      frame_events_.attacks.push_back({player.key, player.position, player.aim, player.appearance.weapon});
  }
  if (snapshot.watching && snapshot.self_attacked) {
    frame_events_.attacks.push_back(
        {0, snapshot.self.position, snapshot.self.aim, snapshot.self_looks.weapon});
  }
}

/// Of the bullets that pass the player before the next view.
void Session::note_near_misses(const Snapshot& snapshot) {
  const float radius = rules().player.body_radius;
  for (const SeenBullet& bullet : snapshot.bullets) {
    const Ray path{bullet.position, bullet.direction.direction()};
    const float speed = speed_of_shot(bullet.weapon, rules());
    const float along = dot(snapshot.self.position - path.origin, path.direction);
    const float ahead = along - speed * static_cast<float>(snapshot.tick - bullet.at);
    const float aside = std::abs(cross(path.direction, snapshot.self.position - path.origin));
    if (bullet.own || snapshot.self.life == Life::dead || ahead < 0 ||
        ahead >= speed * static_cast<float>(rules().send_interval) || aside <= radius ||
        aside > 3.5F * radius || terrain_.cast(path, along))
      continue;
    frame_events_.effects.push_back(
        {.kind = EffectKind::near_miss, .position = path.at(along), .direction = bullet.direction});
  }
}

bool Session::write_message(Buffer& out) {
  if (std::cmp_less(unsent_.size(), rules().send_interval)) return false;
  const std::size_t count = std::min(unsent_.size(), max_commands_per_message);
  encode_commands(std::span(unsent_).first(count), out);
  unsent_.erase(unsent_.begin(), unsent_.begin() + static_cast<std::ptrdiff_t>(count));
  return true;
}

Body Session::subject() const {
  if (in_control()) {
    Body body = prediction_.body();
    body.position = body.airborne() && timeline_.earlier().self.airborne()
                        ? played_body().position
                        : prediction_.drawn_position(tick_fraction_);
    if (const auto car = own_car())
      body.position = car->position + seat_offset(body.ride.seat, car->heading, rules());
    body.aim = aim_;
    return body;
  }
  return latest().watching ? played_body() : prediction_.body();
}

Body Session::played_body() const {
  const Snapshot& earlier = timeline_.earlier();
  const Snapshot& later = timeline_.later();
  Body body = earlier.self;
  const bool same_player = within(body.position, later.self.position, 3 * rules().player.body_radius);
  if (same_player) {
    body.position = lerp(body.position, later.self.position, timeline_.blend());
    body.aim = lerp(body.aim, later.self.aim, timeline_.blend());
  }
  return body;
}

std::optional<SeenCar> Session::own_car() const {
  const Body& body = prediction_.body();
  const auto newest = std::ranges::find_if(latest().cars, &SeenCar::own);
  if (!in_control() || !body.riding() || newest == latest().cars.end()) return std::nullopt;
  if (body.driving()) {
    const Angle heading = body.ride.heading;
    const Vec2 driver = prediction_.drawn_position(tick_fraction_);
    return SeenCar{newest->key, driver - seat_offset(CarSeat::driver, heading, rules()), heading, true};
  }
  const std::vector<SeenCar> cars = timeline_.blended(&Snapshot::cars);
  const auto played = std::ranges::find(cars, newest->key, &SeenCar::key);
  return played == cars.end() ? *newest : SeenCar{played->key, played->position, played->heading, true};
}

}  // namespace parlor::royale
