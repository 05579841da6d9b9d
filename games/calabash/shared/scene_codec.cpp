#include "calabash/shared/scene_codec.hpp"

#include "calabash/shared/coding.hpp"

namespace parlor::calabash {

namespace {

/// More of anything than a duel has at once. It bounds what a forged record can ask a page to draw.
constexpr std::size_t longest_list = 4096;

void code(auto& stream, Like<Stride> auto& stride) {
  code_point(stream, stride.from);
  code_cell(stream, stride.to);
  code_count(stream, stride.begins);
  code_count(stream, stride.ends);
}

void code(auto& stream, Like<Condition> auto& condition) {
  code_count(stream, condition.until);
  code_count(stream, condition.power);
  stream.below(condition.by, unit_count);
}

void code(auto& stream, Like<Unit::Readiness> auto& readiness) {
  code_count(stream, readiness.experience);
  code_count(stream, readiness.shot_at);
  for (auto& moment : readiness.skill_at) code_count(stream, moment);
}

void code(auto& stream, Like<Zone> auto& zone) {
  stream.below(zone.shape, shape_count);
  code_point(stream, zone.from);
  code_point(stream, zone.to);
  code_length(stream, zone.size);
}

void code(auto& stream, Like<Shot> auto& shot) {
  stream.below(shot.owner, unit_count);
  code_point(stream, shot.origin);
  stream.angle(shot.heading, 16);
  code_count(stream, shot.fired);
  code_count(stream, shot.spent);
  code_count(stream, shot.attack);
}

void code(auto& stream, Like<Blow> auto& blow) {
  stream.below(blow.caster, unit_count);
  stream.below(blow.slot, both_slots.size());
  stream.bits(blow.effect, 8);
  stream.flag(blow.hostile);
  code(stream, blow.zone);
  stream.below(blow.subject, unit_count);
  code_count(stream, blow.begins);
  code_count(stream, blow.lands);
}

void code(auto& stream, Like<Camp> auto& camp) {
  stream.text(camp.name);
  stream.below(camp.computer, difficulty_names.size());
  stream.below(camp.state, seat_state_count);
  stream.below(camp.selection.steered, unit_count);
  stream.below(camp.selection.target, unit_count);
  stream.bits(camp.selection.times_overruled, 8);
}

void code(auto& stream, Like<Event> auto& event) {
  stream.below(event.kind, event_kind_count);
  stream.below(event.unit, unit_count);
  stream.below(event.by, unit_count);
  stream.below(event.slot, both_slots.size());
  code_count(stream, event.amount);
  if (event.kind == EventKind::struck) code(stream, event.zone);
}

void code_each(auto& stream, auto& items) {
  stream.list(items, [&](auto& item) { code(stream, item); });
}

void code_if_changed(auto& stream, auto& now, const auto& before) {
  if (stream.changed(now, before)) code(stream, now);
}

void code_unit(auto& stream, Like<Unit> auto& unit, const Unit& before) {
  stream.below(unit.presence, presence_count);
  code_count(stream, unit.health);
  stream.bits(unit.level, 4);
  code_if_changed(stream, unit.stride, before.stride);
  code_if_changed(stream, unit.readiness, before.readiness);
  if (!stream.changed(unit.conditions, before.conditions)) return;
  for (std::size_t i = 0; i < unit.conditions.size(); ++i) {
    code_if_changed(stream, unit.conditions[i], before.conditions[i]);
  }
}

/// A reader's `scene` starts as a copy of `before`.
void code_scene(auto& stream, auto& scene, const Scene& before) {
  code_count(stream, scene.tick);
  stream.below(scene.winner, both_sides.size());
  for (const Side side : both_sides) code_if_changed(stream, scene[side], before[side]);
  for (const UnitId id : all_units) {
    if (stream.changed(scene[id], before[id])) code_unit(stream, scene[id], before[id]);
  }
  if (stream.changed(scene.shots, before.shots)) code_each(stream, scene.shots);
  if (stream.changed(scene.blows, before.blows)) code_each(stream, scene.blows);
}

void code_view(auto& stream, Like<View> auto& view, const Scene& before) {
  stream.below(view.snapshot.side, both_sides.size());
  stream.number(view.commands_done);
  code_scene(stream, view.snapshot, before);
  code_each(stream, view.events);
}

void code_keyframe(auto& stream, Like<Keyframe> auto& keyframe) {
  stream.list(keyframe.match_info, [&](auto& byte) { stream.bits(byte, 8); });
  code_scene(stream, keyframe.scene, Scene{});
}

void code_change(auto& stream, Like<Change> auto& change, const Scene& before) {
  code_scene(stream, change.scene, before);
  code_each(stream, change.events);
}

bool is_drawable(const Scene& scene, std::span<const Event> events) {
  return std::max({scene.shots.size(), scene.blows.size(), events.size()}) <= longest_list &&
         std::ranges::all_of(scene.blows, [](const Blow& blow) { return blow.zone.size >= 0; }) &&
         std::ranges::all_of(events, [](const Event& event) { return event.zone.size >= 0; });
}

/// Checked before reading, since each bit of a record could claim an element of a list.
bool is_small_enough(Bytes record) { return record.size() <= std::size_t{64} * 1024; }

}  // namespace

void encode_view(const View& view, const Snapshot& before, Buffer& out) {
  BitWriter writer(out);
  code_view(writer, view, before);
}

std::optional<View> decode_view(Bytes message, const Snapshot& before) {
  BitReader reader(message);
  View view{.snapshot = before};
  code_view(reader, view, before);
  if (!reader.finished()) return std::nullopt;
  return view;
}

void encode_keyframe(const Keyframe& keyframe, Buffer& out) {
  BitWriter writer(out);
  code_keyframe(writer, keyframe);
}

std::optional<Keyframe> decode_keyframe(Bytes record) {
  if (!is_small_enough(record)) return std::nullopt;
  BitReader reader(record);
  Keyframe keyframe;
  code_keyframe(reader, keyframe);
  if (!reader.finished() || !is_drawable(keyframe.scene, {})) return std::nullopt;
  return keyframe;
}

void encode_change(const Change& change, const Scene& before, Buffer& out) {
  BitWriter writer(out);
  code_change(writer, change, before);
}

std::optional<Change> decode_change(Bytes record, const Scene& before) {
  if (!is_small_enough(record)) return std::nullopt;
  BitReader reader(record);
  Change change{.scene = before};
  code_change(reader, change, before);
  if (!reader.finished() || !is_drawable(change.scene, change.events)) return std::nullopt;
  return change;
}

}  // namespace parlor::calabash
