// A record is the bit-packed difference between two overviews; a keyframe's is from an empty one. As in
// view_codec.cpp, each method serves both directions. They share little, because that one may change freely
// and this is a stored format: every width here is fixed. Codec 2 has narrower ids, one tier of armour, and
// none of the fields that `is_current` guards.

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/bit_stream.hpp"
#include "royale/shared/overview.hpp"
#include "royale/shared/scoreboard_codec.hpp"

namespace parlor::royale {

namespace {

constexpr int furthest_px = 1 << 20;
constexpr std::size_t most_players = 4096;

template <class Stream>
class OverviewCodec {
  static constexpr bool reading = is_reader<Stream>;
  template <class T>
  using Field = FieldFor<Stream, T>;

 public:
  explicit OverviewCodec(Stream& stream, int codec = replay_codec)
      : stream_(stream), is_current_(codec == replay_codec), id_bits_(is_current_ ? 8 : 6) {}

  void setting(Field<Setting>& now) {
    stream_.list(now.match_info, [this](auto& byte) { stream_.bits(byte, 8); });
    stream_.list(now.obstacles, [this](auto& one) {
      stream_.number(one.corner.x, 6);
      stream_.number(one.corner.y, 6);
      stream_.bits(one.kind, id_bits_);
    });
  }

  /// Reading, `now` starts as a copy of `before`.
  void overview(Field<Overview>& now, const Overview& before) {
    if (stream_.changed(now.zone, before.zone)) zone(now.zone);
    resized(now.players, before.players, most_players);
    static const RecordedPlayer nobody;
    for (std::size_t i = 0; i < now.players.size(); ++i)
      player(now.players[i], i < before.players.size() ? before.players[i] : nobody);
    keyed(now.piles, before.piles);
    keyed(now.bullets, before.bullets);

    resized(now.obstacles, before.obstacles, index(ObstacleId::none));
    if (stream_.changed(now.obstacles, before.obstacles)) {
      for (auto& condition : now.obstacles) stream_.bits(condition, 3);
    }
    stream_.list(now.effects, [this](auto& one) { effect(one); });
    stream_.list(now.downings, [this](auto& one) { downing(one); });

    resized(now.cars, before.cars, most_players);
    for (std::size_t i = 0; i < now.cars.size(); ++i)
      car(now.cars[i], i < before.cars.size() ? before.cars[i] : SeenCar{});
    stream_.list(now.grenades, [this](auto& one) { this->thing(one); });
    if (stream_.changed(now.smokes, before.smokes))
      stream_.list(now.smokes, [this](auto& one) { this->thing(one); });
    if (stream_.changed(now.airdrops, before.airdrops))
      stream_.list(now.airdrops, [this](auto& one) { this->thing(one); });
    if (!is_current_) return;
    if (stream_.changed(now.alarms, before.alarms))
      stream_.list(now.alarms, [this](auto& one) { this->thing(one); });
    if (stream_.changed(now.spent_beacons, before.spent_beacons)) stream_.bits(now.spent_beacons, 32);
    if (stream_.changed(now.scores, before.scores)) code_scoreboard(stream_, now.scores, before.scores);
  }

 private:
  void resized(auto& now, const auto& before, std::size_t limit) {
    std::size_t count = now.size();
    if (stream_.changed(count, before.size())) stream_.below(count, limit);
    if constexpr (reading) now.resize(count);
  }

  void point(Field<Vec2>& now, Vec2 base, int order) {
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
      auto px = static_cast<int>(now.*axis);
      stream_.near(px, static_cast<int>(base.*axis), order);
      if constexpr (reading) now.*axis = static_cast<float>(std::clamp(px, -furthest_px, furthest_px));
    }
  }
  void place(Field<Vec2>& now) { point(now, {}, 14); }

  void somebody(Field<PlayerIndex>& now) {
    std::size_t number = now ? *now + 1 : 0;
    stream_.number(number, 6);
    if constexpr (reading) now = number > 0 ? PlayerIndex(number - 1) : std::nullopt;
  }

  void player(Field<RecordedPlayer>& now, const RecordedPlayer& before) {
    if (stream_.changed(now.position, before.position)) point(now.position, before.position, 4);
    if (stream_.changed(now.aim, before.aim)) stream_.angle(now.aim, 8);
    stream_.flag(now.attacked);
    const auto slow_part = [](const RecordedPlayer& of) {
      return std::tie(of.appearance, of.life, of.health_percent, of.kills, of.scope_percent, of.name);
    };
    if (!stream_.changed(slow_part(now), slow_part(before))) return;
    stream_.below(now.appearance.outfit, is_current_ ? 10 : 8);
    stream_.bits(now.appearance.weapon, id_bits_);
    tier(now.appearance.helmet);
    tier(now.appearance.vest);
    stream_.flag(now.appearance.knocked);
    stream_.below(now.appearance.task, is_current_ ? 6 : 5);
    stream_.below(now.appearance.emote, 7);
    stream_.below(now.life, 3);
    stream_.below(now.health_percent, 101);
    stream_.number(now.kills);
    if (stream_.changed(now.name, before.name)) stream_.text(now.name);
    stream_.below(now.appearance.seat, 5);
    stream_.bits(now.scope_percent, 8);
    if (!is_current_) return;
    tier(now.appearance.backpack);
    stream_.below(now.appearance.air, 3);
    stream_.flag(now.appearance.shielded);
    stream_.flag(now.appearance.winding);
  }

  void tier(Field<std::uint8_t>& now) {
    stream_.bits(now, is_current_ ? 2 : 1);
    if constexpr (reading) now *= is_current_ ? 1 : 2;
  }

  void car(Field<SeenCar>& now, const SeenCar& before) {
    if (stream_.changed(now.position, before.position)) point(now.position, before.position, 4);
    if (stream_.changed(now.heading, before.heading)) stream_.angle(now.heading, 8);
    if (is_current_ && stream_.changed(now.state, before.state)) stream_.below(now.state, 3);
  }

  void thing(Field<SeenGrenade>& now) {
    stream_.number(now.key, 12);
    place(now.position);
    stream_.bits(now.weapon, id_bits_);
    if (is_current_) stream_.flag(now.burning);
  }

  void thing(Field<Alarm>& now) {
    place(now.place);
    stream_.bits(now.ends, 30);
  }

  void thing(Field<Smoke>& now) {
    stream_.number(now.key, 12);
    place(now.position);
    stream_.bits(now.rises, 30);
    stream_.bits(now.clears, 30);
  }

  void thing(Field<Airdrop>& now) {
    place(now.place);
    stream_.bits(now.lands, 30);
  }

  void thing(Field<Pile>& now) {
    place(now.position);
    stream_.bits(now.item, id_bits_);
    stream_.number(now.count, 2);
  }

  void thing(Field<SeenBullet>& now) {
    place(now.position);
    stream_.number(now.at, 14);
    stream_.angle(now.direction, 16);
    stream_.bits(now.weapon, id_bits_);
  }

  /// Things that never change: the places in the old list of those that are gone, and then the new ones.
  template <class Thing>
  void keyed(Field<std::vector<Thing>>& now, const std::vector<Thing>& before) {
    std::vector<std::size_t> gone;
    std::size_t stayed = now.size();
    if constexpr (!reading) {
      if (!same_keys(now, before)) {
        stayed = 0;
        for (std::size_t old = 0; old < before.size(); ++old) {
          if (stayed < now.size() && now[stayed].key == before[old].key) {
            ++stayed;
          } else {
            gone.push_back(old);
          }
        }
      }
    }
    stream_.list(gone, [this](auto& one) { stream_.number(one, 5); });
    if constexpr (reading) {
      std::size_t old = 0;
      std::erase_if(now, [&](const Thing& /*thing*/) { return std::ranges::binary_search(gone, old++); });
      stayed = now.size();
    }
    std::vector<Thing> fresh(now.begin() + static_cast<std::ptrdiff_t>(stayed), now.end());
    Key last = before.empty() ? 0 : before.back().key;
    stream_.list(fresh, [&](auto& one) {
      stream_.near(one.key, last, 1);
      last = one.key;
      thing(one);
    });
    if constexpr (reading) now.insert(now.end(), fresh.begin(), fresh.end());
  }

  void effect(Field<RecordedEffect>& now) {
    stream_.below(now.seen.kind, is_current_ ? 8 : 7);
    place(now.seen.position);
    stream_.angle(now.seen.direction, 8);
    stream_.bits(now.seen.obstacle, id_bits_);
    stream_.number(now.seen.damage, 3);
    somebody(now.by);
    somebody(now.on);
    if (is_current_ && now.seen.kind == EffectKind::blast) stream_.bits(now.seen.weapon, id_bits_);
  }

  void downing(Field<RecordedDowning>& now) {
    somebody(now.attacker);
    somebody(now.victim);
    stream_.below(now.cause, 3);
    stream_.bits(now.weapon, id_bits_);
    stream_.flag(now.knock);
    stream_.flag(now.headshot);
  }

  void zone(Field<ZoneSchedule>& now) {
    for (auto* circle : {&now.from, &now.to}) {
      place(circle->centre);
      auto radius = static_cast<int>(circle->radius);
      stream_.below(radius, furthest_px);
      if constexpr (reading) circle->radius = static_cast<float>(radius);
    }
    stream_.bits(now.starts, 30);
    stream_.bits(now.ends, 30);
  }

  Stream& stream_;
  bool is_current_;
  int id_bits_;
};

}  // namespace

void encode_keyframe(const Setting& setting, const Overview& now, Buffer& out) {
  BitWriter writer(out);
  OverviewCodec codec(writer);
  codec.setting(setting);
  codec.overview(now, {});
}

void encode_change(const Overview& now, const Overview& before, Buffer& out) {
  BitWriter writer(out);
  OverviewCodec(writer).overview(now, before);
}

bool decode_keyframe(Bytes record, Setting& setting, Overview& now, int codec) {
  BitReader reader(record);
  OverviewCodec decoder(reader, codec);
  decoder.setting(setting);
  now = {};
  decoder.overview(now, {});
  return reader.finished();
}

bool decode_change(Bytes record, const Overview& before, Overview& now, int codec) {
  BitReader reader(record);
  now = before;
  OverviewCodec(reader, codec).overview(now, before);
  return reader.finished() && now.players.size() == before.players.size() &&
         now.obstacles.size() == before.obstacles.size() && now.cars.size() == before.cars.size();
}

void encode_kill_cam(const KillCam& clip, Buffer& out) {
  BitWriter writer(out);
  writer.number(clip.starts, 14);
  const Overview empty;
  const Overview* before = &empty;
  writer.list(clip.moments, [&](const Overview& now) {
    OverviewCodec(writer).overview(now, *std::exchange(before, &now));
  });
}

bool decode_kill_cam(Bytes message, KillCam& clip) {
  constexpr std::size_t most_moments = 1000;
  BitReader reader(message);
  std::size_t count = 0;
  reader.number(clip.starts, 14);
  reader.number(count);
  clip.moments.clear();
  for (Overview before; clip.moments.size() < std::min(count, most_moments); before = clip.moments.back()) {
    OverviewCodec(reader).overview(clip.moments.emplace_back(before), before);
    if (clip.moments.back().players.size() != 2) return false;
  }
  return count > 0 && reader.finished();
}

}  // namespace parlor::royale
