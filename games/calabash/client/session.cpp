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
    if (latest_[id].standing()) return select(id, now);
  }
}

void Session::aim_at_nearest(Millis now) {
  const auto steered = prediction_.selection().steered;
  if (!steered) return;
  if (const auto foe = latest_.nearest(foes_of(*steered), centre_of(prediction_.stride().to)))
    select(*foe, now);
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
  state.scene[side_of(*steered)].selection = prediction_.selection();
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
