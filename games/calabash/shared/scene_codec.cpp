#include "calabash/shared/scene_codec.hpp"

#include "calabash/shared/coding.hpp"

namespace parlor::calabash {

namespace {

/// More of anything than a match has at once. It bounds what a forged record can ask a page to draw.
constexpr std::size_t longest_list = 4096;
/// Version 1 has no more of these.
constexpr std::size_t first_statuses = index(Status::burning) + 1;
constexpr std::size_t first_event_kinds = index(EventKind::fell) + 1;

/// Writes or reads, as its stream does. Version 1 holds all that Classic has.
template <class Stream>
class SceneCodec {
 public:
  template <class T>
  using Field = FieldFor<Stream, T>;

  explicit SceneCodec(Stream& stream, int version = record_version)
      : stream_(stream), is_first_(version == 1) {}

  void code(Field<View>& view, const Scene& before) {
    stream_.below(view.snapshot.side, both_sides.size());
    stream_.below(view.snapshot.viewer, pilot_count);
    stream_.number(view.commands_done);
    code_scene(view.snapshot, before);
    code(view.events);
  }

  void code(Field<Keyframe>& keyframe) {
    stream_.list(keyframe.match_info, [this](auto& byte) { stream_.bits(byte, 8); });
    code_scene(keyframe.scene, Scene{});
  }

  void code(Field<Change>& change, const Scene& before) {
    code_scene(change.scene, before);
    code(change.events);
  }

 private:
  /// A moment, health, damage or the like. The limits on a rules file keep each within the width.
  void count(Field<int>& value) { stream_.bits(value, is_first_ ? 16 : 20); }

  template <class List>
    requires requires { typename List::allocator_type; }
  void code(List& items) {
    stream_.list(items, [this](auto& item) { this->code(item); });
  }

  void code_if_changed(auto& now, const auto& before) {
    if (stream_.changed(now, before)) code(now);
  }

  void code(Field<Stride>& stride) {
    code_point(stream_, stride.from);
    code_cell(stream_, stride.to);
    count(stride.begins);
    count(stride.ends);
  }

  void code(Field<Condition>& condition) {
    count(condition.until);
    count(condition.power);
    stream_.below(condition.by, unit_count);
  }

  void code(Field<Unit::Readiness>& readiness) {
    count(readiness.experience);
    count(readiness.shot_at);
    for (auto& moment : readiness.skill_at) count(moment);
    if (!is_first_) count(readiness.dodge_at);
  }

  void code(Field<Zone>& zone) {
    stream_.below(zone.shape, shape_count);
    code_point(stream_, zone.from);
    code_point(stream_, zone.to);
    code_length(stream_, zone.size);
  }

  void code(Field<Shot>& shot) {
    stream_.below(shot.owner, unit_count);
    code_point(stream_, shot.origin);
    stream_.angle(shot.heading, 16);
    count(shot.fired);
    count(shot.spent);
    count(shot.attack);
  }

  void code(Field<Blow>& blow) {
    stream_.below(blow.caster, unit_count);
    stream_.below(blow.slot, both_slots.size());
    stream_.bits(blow.effect, 8);
    stream_.flag(blow.hostile);
    code(blow.zone);
    stream_.below(blow.subject, unit_count);
    count(blow.begins);
    count(blow.lands);
  }

  void code(Field<Selection>& selection) {
    stream_.below(selection.steered, unit_count);
    stream_.below(selection.target, unit_count);
    stream_.bits(selection.times_overruled, 8);
  }

  void code(Field<Pilot>& pilot) {
    stream_.below(pilot.id, pilot_count);
    stream_.below(pilot.side, both_sides.size());
    stream_.text(pilot.name);
    stream_.flag(pilot.is_ready);
    stream_.flag(pilot.is_captain);
    code(pilot.selection);
  }

  void code(Field<Objective>& objective) {
    code_point(stream_, objective.at);
    stream_.below(objective.holder, both_sides.size());
    stream_.number(objective.lock);
  }

  void code(Field<Round>& round) {
    count(round.began);
    count(round.ended);
    stream_.below(round.winner, both_sides.size());
  }

  void code(Field<Event>& event) {
    stream_.below(event.kind, is_first_ ? first_event_kinds : event_kind_count);
    stream_.below(event.unit, unit_count);
    stream_.below(event.by, unit_count);
    stream_.below(event.slot, both_slots.size());
    count(event.amount);
    if (event.kind == EventKind::struck || event.kind == EventKind::broke) code(event.zone);
  }

  void code_camp(Field<Scene>& scene, Side side, const Camp& before) {
    auto& camp = scene[side];
    if (is_first_ || stream_.changed(camp.name, before.name)) stream_.text(camp.name);
    stream_.below(camp.computer, difficulty_names.size());
    stream_.below(camp.state, seat_state_count);
    if (is_first_) {
      // It has one pilot a side, in the camp.
      if constexpr (is_reader<Stream>) {
        scene.pilots.resize(both_sides.size());
        scene.pilots[index(side)] = {computer_pilot(side, 0), side};
      }
      code(std::ranges::find(scene.pilots, side, &Pilot::side)->selection);
      return;
    }
    stream_.number(camp.rounds_won);
    stream_.number(camp.held, 8);
    stream_.below(camp.order.kind, SquadOrder::kind_count);
    code_cell(stream_, camp.order.cell);
    stream_.below(camp.order.by, pilot_count);
  }

  void code_unit(Field<Unit>& unit, const Unit& before) {
    stream_.below(unit.presence, presence_count);
    count(unit.health);
    stream_.bits(unit.level, 4);
    code_if_changed(unit.stride, before.stride);
    code_if_changed(unit.readiness, before.readiness);
    if (!is_first_) stream_.number(unit.returns_at);
    if (!stream_.changed(unit.conditions, before.conditions)) return;
    for (std::size_t i = 0; i < (is_first_ ? first_statuses : status_count); ++i)
      code_if_changed(unit.conditions[i], before.conditions[i]);
  }

  void code_pilots(Field<std::vector<Pilot>>& pilots, const std::vector<Pilot>& before) {
    std::size_t size = pilots.size();
    stream_.below(size, pilot_count + 1);
    if constexpr (is_reader<Stream>) pilots.resize(size);
    for (std::size_t i = 0; i < size; ++i)
      code_if_changed(pilots[i], i < before.size() ? before[i] : Pilot{});
  }

  void code_terrain(Field<Terrain>& terrain, const Terrain& before) {
    for (std::size_t i = 0; i < cell_count; ++i) {
      if (stream_.changed(terrain.tiles[i], before.tiles[i])) stream_.below(terrain.tiles[i], tile_count);
    }
  }

  /// A reader's `scene` starts as a copy of `before`.
  void code_scene(Field<Scene>& scene, const Scene& before) {
    count(scene.tick);
    stream_.below(scene.winner, both_sides.size());
    for (const Side side : both_sides) {
      if (stream_.changed(scene[side], before[side])) code_camp(scene, side, before[side]);
    }
    for (const UnitId id : all_units) {
      if (stream_.changed(scene[id], before[id])) code_unit(scene[id], before[id]);
    }
    code_if_changed(scene.shots, before.shots);
    code_if_changed(scene.blows, before.blows);
    if (is_first_) return;
    if (stream_.changed(scene.pilots, before.pilots)) code_pilots(scene.pilots, before.pilots);
    if (stream_.changed(scene.terrain, before.terrain)) code_terrain(scene.terrain, before.terrain);
    code_if_changed(scene.objective, before.objective);
    code_if_changed(scene.round, before.round);
    stream_.number(scene.starts_in);
  }

  Stream& stream_;
  bool is_first_;
};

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
  SceneCodec(writer).code(view, before);
}

std::optional<View> decode_view(Bytes message, const Snapshot& before) {
  BitReader reader(message);
  View view{.snapshot = before};
  SceneCodec(reader).code(view, before);
  if (!reader.finished()) return std::nullopt;
  return view;
}

void encode_keyframe(const Keyframe& keyframe, Buffer& out, int version) {
  BitWriter writer(out);
  SceneCodec(writer, version).code(keyframe);
}

std::optional<Keyframe> decode_keyframe(Bytes record, int version) {
  if (!is_small_enough(record)) return std::nullopt;
  BitReader reader(record);
  Keyframe keyframe;
  SceneCodec(reader, version).code(keyframe);
  if (!reader.finished() || !is_drawable(keyframe.scene, {})) return std::nullopt;
  return keyframe;
}

void encode_change(const Change& change, const Scene& before, Buffer& out) {
  BitWriter writer(out);
  SceneCodec(writer).code(change, before);
}

std::optional<Change> decode_change(Bytes record, const Scene& before, int version) {
  if (!is_small_enough(record)) return std::nullopt;
  BitReader reader(record);
  Change change{.scene = before};
  SceneCodec(reader, version).code(change, before);
  if (!reader.finished() || !is_drawable(change.scene, change.events)) return std::nullopt;
  return change;
}

}  // namespace parlor::calabash
