#include "calabash/client/session.hpp"

namespace parlor::calabash {

namespace {

/// A tab in the background receives views and plays none. It keeps only the falls, for the battle log.
constexpr std::size_t most_waiting = 60;

}  // namespace

bool Session::receive(Bytes view, Millis now) {
  auto decoded = decode_view(view, latest_);
  if (!decoded) return false;
  latest_ = decoded->snapshot;
  if (latest_.begun()) clock_.note_view(latest_.tick, now);
  if (is_playing()) prediction_.reconcile(latest_, decoded->commands_done, local_tick(now));
  waiting_.push_back(std::move(*decoded));
  if (!shown_) show_next();
  if (waiting_.size() > most_waiting) {
    show_next();
    std::erase_if(shown_->events, [](const Event& event) { return event.kind != EventKind::fell; });
  }
  return true;
}

void Session::pick(const Pick& pick) {
  if (is_sound(pick.formation)) outbox_.emplace_back(pick);
}

void Session::steer_next(bool backward, Millis now) {
  const auto steered = prediction_.selection().steered;
  for (std::size_t count = 1; steered && count < squad_size; ++count) {
    const std::size_t place =
        (place_in_squad(*steered) + (backward ? squad_size - count : count)) % squad_size;
    const UnitId id = squad_of(side_of(*steered))[place];
    if (is_playing() && latest_.is_free_for(*latest_.own(), id)) return select(id, now);
  }
}

void Session::aim_at_nearest(Millis now) {
  const auto steered = prediction_.selection().steered;
  if (!steered) return;
  if (const auto foe = latest_.nearest(foes_of(*steered), centre_of(prediction_.stride().to)))
    select(*foe, now);
}

float Session::range_of(Slot slot) const {
  const auto steered = prediction_.selection().steered;
  if (!steered || index(slot) >= match_info_[*steered].skills()->size()) return 0;
  return match_info_[*steered].skills()->Get(std::to_underlying(slot))->range();
}

std::optional<Vec2> Session::pointed_place(float range) const {
  const auto [how, value] = pointing_;
  if (how == fb::Pointing::None) return std::nullopt;
  return within_range(own_place(), how == fb::Pointing::Tilt ? own_place() + value * range : value, range);
}

Vec2 Session::usual_aim(float range) const {
  const auto [steered, target, times_overruled] = prediction_.selection();
  const bool reaches = target && within(latest_.position(*target), own_place(), range);
  const auto foe = reaches ? target : latest_.nearest(foes_of(*steered), own_place());
  return within_range(own_place(), foe ? centre_of(latest_[*foe].cell()) : field_middle, range);
}

void Session::dodge(Vec2 direction, Millis now) {
  if (!prediction_.can_issue()) return;
  const Heading heading =
      heading_along(direction != Vec2{} ? direction : own_place() - usual_aim(field.width()));
  if (prediction_.try_dodge(heading, local_tick(now))) outbox_.emplace_back(Dodge{heading});
}

void Session::give_order(SquadOrder::Kind kind, Millis now) {
  if (!prediction_.can_issue() || !is_playing()) return;
  const bool attacks = kind == SquadOrder::Kind::attack;
  if (!attacks && latest_[latest_.own()->side].order.kind == kind) kind = SquadOrder::Kind::none;
  const float range = pointing_.first == fb::Pointing::Tilt ? field_middle.y : 2.0F * field.width();
  const Vec2 place = pointed_place(range).value_or(usual_aim(range));
  const Box inside{centre_of(field.min), centre_of(field.max)};
  issue(SquadOrder{kind, attacks ? tile_at(inside.nearest_to(place), 1) : TilePos{}}, now);
}

void Session::issue(const Command& command, Millis now) {
  if (!prediction_.can_issue()) return;
  prediction_.issue(command, local_tick(now));
  outbox_.push_back(command);
}

void Session::walk(Heading heading, Millis now) {
  if (local_tick(now) < prediction_.stride().ends) return;
  const Heading nudged = std::exchange(nudged_, {});
  if (heading == Heading{}) heading = nudged;
  if (prediction_.try_step(heading, local_tick(now))) outbox_.emplace_back(Step{heading});
}

void Session::show_next() {
  if (!shown_) shown_.emplace();
  View& view = waiting_.front();
  shown_->scene = std::move(view.snapshot);
  shown_->events.insert(shown_->events.end(), view.events.begin(), view.events.end());
  waiting_.pop_front();
}

std::optional<FrameState> Session::advance(Millis now, Vec2 direction) {
  if (!shown_) return std::nullopt;
  if (latest_.begun()) clock_.play_to(now);
  const auto is_due = [&](const View& view) {
    return shown_->scene.tick < clock_.moment() || view.snapshot.tick == shown_->scene.tick;
  };
  while (!waiting_.empty() && is_due(waiting_.front())) show_next();

  FrameState state{shown_->scene, static_cast<float>(clock_.moment()), std::exchange(shown_->events, {})};
  if (is_playing() && !state.scene.winner) {
    walk(heading_along(direction), now);
    overlay_prediction(state, now);
  }
  return state;
}

void Session::overlay_prediction(FrameState& state, Millis now) const {
  const auto steered = prediction_.selection().steered;
  if (!steered || !state.scene[*steered].standing()) return;
  if (Pilot* pilot = state.scene.pilot(*latest_.viewer)) pilot->selection = prediction_.selection();
  if (const float range = held_ ? range_of(*held_) : 0; range > 0)
    state.aiming = {*held_, pointed_place(range).value_or(usual_aim(range))};
  state.predicted = {*steered, prediction_.stride(), static_cast<float>(local_moment(now))};
}

bool Session::write_message(Buffer& out) {
  if (outbox_.empty()) return false;
  const Buffer message = encode_command(outbox_.front());
  out.insert(out.end(), message.begin(), message.end());
  outbox_.pop_front();
  return true;
}

}  // namespace parlor::calabash
