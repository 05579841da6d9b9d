// A view is the bit-packed difference between two snapshots. Each method of `Codec` describes one record for
// both directions: writing, it is given the new value; reading, a copy of the old one, which it updates.

#include "royale/shared/view_codec.hpp"

#include <algorithm>
#include <tuple>

#include "core/bit_stream.hpp"
#include "royale/shared/scoreboard_codec.hpp"

namespace parlor::royale {

namespace {

template <class Stream>
class Codec {
  static constexpr bool reading = is_reader<Stream>;
  template <class T>
  using Field = FieldFor<Stream, T>;

 public:
  Codec(Stream& stream, const Rules& rules, Key& last_key)
      : stream_(stream), rules_(rules), last_key_(last_key) {}

  void view(Field<Snapshot>& now, const Snapshot& before, Field<ViewEvents>& news) {
    stream_.near(now.tick, before.tick + rules_.send_interval);
    stream_.near(news.commands_done, static_cast<std::uint32_t>(rules_.send_interval));
    stream_.flag(now.watching);
    self(now.self, before.self, now.watching);
    if (stream_.changed(now.self_looks, before.self_looks)) appearance(now.self_looks);
    stream_.flag(now.self_attacked);
    tick_ = now.tick;
    eye_ = as_seen(now.self.position);

    tracked(now.players, before.players);
    if (!stream_.flag(news.keeps_piles)) tracked(now.piles, before.piles);
    tracked(now.bullets, before.bullets);
    tracked(now.cars, before.cars);
    tracked(now.grenades, before.grenades);
    tracked(now.smokes, before.smokes);
    if (stream_.changed(now.heard, Bearings{})) {
      stream_.bits(now.heard, bearing_count);
    } else if constexpr (reading) {
      now.heard = 0;
    }
    stream_.list(now.effects, [this](auto& one) { effect(one); });
    team(now.team, before.team);
    stream_.list(news.obstacles, [this](auto& one) { obstacle(one); });
    stream_.list(news.notices, [this](auto& one) { notice(one); });

    const auto slow_part = [](const Snapshot& of) {
      return std::tie(of.alive, of.kills, of.zone, of.spotted, of.airdrops, of.result, of.alarms,
                      of.spent_beacons, of.descent, of.side, of.scores, of.respawns);
    };
    if (!stream_.changed(slow_part(now), slow_part(before))) return;
    stream_.near(now.alive, before.alive);
    stream_.near(now.kills, before.kills);
    if (stream_.changed(now.zone, before.zone)) zone(now.zone);
    stream_.list(now.spotted, [this](auto& one) { tile(one); });
    stream_.list(now.airdrops, [this](auto& one) { airdrop(one); });
    if (stream_.changed(now.result, before.result)) maybe(now.result, [this](auto& one) { result(one); });
    stream_.list(now.alarms, [this](auto& one) { alarm(one); });
    if (stream_.changed(now.spent_beacons, before.spent_beacons)) stream_.bits(now.spent_beacons, 32);
    if (stream_.changed(now.descent, before.descent)) descent(now.descent);
    stream_.number(now.side);
    if (stream_.changed(now.scores, before.scores)) code_scoreboard(stream_, now.scores, before.scores);
    stream_.near(now.respawns, before.respawns);
  }

 private:
  void point(Field<Vec2>& now, Vec2 base, int order, float steps_per_px = 1) {
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
      auto steps = static_cast<int>(now.*axis * steps_per_px);
      stream_.near(steps, static_cast<int>(base.*axis * steps_per_px), order);
      if constexpr (reading) {
        constexpr int beyond_any_map = 1 << 22;
        now.*axis = static_cast<float>(std::clamp(steps, -beyond_any_map, beyond_any_map)) / steps_per_px;
      }
    }
  }

  void place_in_view(Field<Vec2>& position) { point(position, eye_, 9); }

  void tile(Field<TilePos>& now) {
    stream_.number(now.x, 6);
    stream_.number(now.y, 6);
  }

  void maybe(auto& optional, auto code) {
    bool present = optional.has_value();
    stream_.flag(present);
    if constexpr (reading) {
      optional.reset();
      if (present) optional.emplace();
    }
    if (optional) code(*optional);
  }

  void self(Field<Body>& now, const Body& before, bool watching) {
    if (stream_.changed(now.position, before.position))
      point(now.position, before.position, 7, position_steps_per_px);
    if (stream_.changed(now.ride, before.ride)) ride(now.ride, before.ride);
    // A player knows their own aim.
    if (watching) stream_.angle(now.aim, Command::aim_bits);
    stream_.near(now.cooldown, std::max(0, before.cooldown - rules_.send_interval));
    stream_.near(now.task_left, std::max(0, before.task_left - rules_.send_interval));
    const Ticks boost_expected = std::max(0, before.boost - rules_.send_interval);
    if (stream_.changed(std::tuple(now.boost, now.wound, now.burst_left),
                        std::tuple(boost_expected, before.wound, before.burst_left))) {
      stream_.near(now.boost, boost_expected);
      stream_.near(now.wound, before.wound, 2);
      stream_.number(now.burst_left);
    } else if constexpr (reading) {
      now.boost = boost_expected;
    }

    const auto slow_part = [](const Body& of) {
      return std::tie(of.health, of.life, of.task, of.in_use, of.throw_reach, of.spread_seed, of.air,
                      of.inventory);
    };
    if (!stream_.changed(slow_part(now), slow_part(before))) return;
    if (stream_.changed(now.health, before.health)) stream_.real(now.health);
    stream_.below(now.life, index(Life::dead) + 1);
    stream_.below(now.air, index(Air::gliding) + 1);
    stream_.below(now.task, index(Task::calling) + 1);
    stream_.below(now.in_use, rules_.items.size());
    stream_.below(now.throw_reach, Action::full_reach + 1);
    if (stream_.changed(now.spread_seed, before.spread_seed)) stream_.bits(now.spread_seed, 32);
    inventory(now.inventory, before.inventory);
  }

  void ride(Field<Ride>& now, const Ride& before) {
    stream_.below(now.seat, car_seat_count + 1);
    if (stream_.changed(now.heading, before.heading)) stream_.angle(now.heading, 16);
    stream_.near(now.speed, before.speed, 1);
  }

  void inventory(Field<Inventory>& now, const Inventory& before) {
    stream_.below(now.held, slot_count);
    for (const Slot slot : {Slot::first_gun, Slot::second_gun}) {
      stream_.below(now[slot].weapon, rules_.weapons.size());
      stream_.near(now[slot].loaded, before[slot].loaded);
    }
    stream_.below(now[Slot::melee].weapon, rules_.weapons.size());
    if (!stream_.changed(now.carried, before.carried)) return;
    for (std::size_t i = 0; i < rules_.items.size(); ++i) stream_.near(now.carried[i], before.carried[i]);
  }

  void appearance(Field<Appearance>& now) {
    stream_.below(now.outfit, dummy_outfit + 1);
    stream_.below(now.mate, ally + 1);
    stream_.below(now.weapon, rules_.weapons.size());
    for (auto* tier : {&now.helmet, &now.vest, &now.backpack}) stream_.below(*tier, max_tier + 1);
    for (auto* mark : {&now.knocked, &now.shielded, &now.winding}) stream_.flag(*mark);
    stream_.below(now.air, index(Air::gliding) + 1);
    stream_.below(now.task, index(Task::calling) + 1);
    stream_.below(now.emote, emote_count + 1);
    stream_.below(now.seat, car_seat_count + 1);
  }

  void appear(Field<SeenPlayer>& now) {
    place_in_view(now.position);
    stream_.angle(now.aim, seen_aim_bits);
    stream_.flag(now.attacked);
    appearance(now.appearance);
  }

  /// The usual change, a short step and a turn, is one field: it is most of what a crowd's view holds.
  bool step(Field<SeenPlayer>& now, const SeenPlayer& before) {
    constexpr unsigned axis_bits = 6;
    constexpr unsigned range = 1U << axis_bits;
    constexpr Vec2 bias{range / 2.0F, range / 2.0F};
    constexpr unsigned aim_shift = 16 - seen_aim_bits;
    const Vec2 moved = now.position - before.position + bias;
    const auto x = static_cast<unsigned>(static_cast<int>(moved.x));
    const auto y = static_cast<unsigned>(static_cast<int>(moved.y));
    bool is_step = (x | y) < range && moved != bias && now.appearance == before.appearance;
    if (!stream_.flag(is_step)) return false;
    unsigned field = ((now.aim.units >> aim_shift << 1U | (now.attacked ? 1U : 0U)) * range + y) * range + x;
    stream_.bits(field, seen_aim_bits + 1 + 2 * axis_bits);
    if constexpr (reading) {
      now.position +=
          Vec2{static_cast<float>(field % range), static_cast<float>(field / range % range)} - bias;
      now.attacked = (field >> (2 * axis_bits) & 1U) != 0;
      now.aim = Angle::from_units(static_cast<int>(field >> (2 * axis_bits + 1) << aim_shift));
    }
    return true;
  }

  void update(Field<SeenPlayer>& now, const SeenPlayer& before) {
    if (step(now, before)) return;
    if (stream_.changed(now.position, before.position)) point(now.position, before.position, 5);
    if (stream_.changed(now.aim, before.aim)) stream_.angle(now.aim, seen_aim_bits);
    stream_.flag(now.attacked);
    if (stream_.changed(now.appearance, before.appearance)) appearance(now.appearance);
  }

  void appear(Field<Pile>& now) {
    place_in_view(now.position);
    stream_.below(now.item, rules_.items.size());
    stream_.number(now.count, 2);
  }

  void appear(Field<SeenBullet>& now) {
    place_in_view(now.position);
    stream_.angle(now.direction, Command::aim_bits);
    stream_.below(now.weapon, rules_.weapons.size());
    stream_.flag(now.own);
    if constexpr (reading) now.at = tick_;
  }

  void appear(Field<SeenCar>& now) {
    place_in_view(now.position);
    stream_.angle(now.heading, seen_aim_bits);
    stream_.flag(now.own);
    stream_.below(now.state, index(CarState::wrecked) + 1);
  }

  void update(Field<SeenCar>& now, const SeenCar& before) {
    const auto state = [](const SeenCar& of) { return std::tie(of.position, of.heading, of.own, of.state); };
    if (!stream_.changed(state(now), state(before))) return;
    point(now.position, before.position, 5);
    stream_.angle(now.heading, seen_aim_bits);
    stream_.flag(now.own);
    stream_.below(now.state, index(CarState::wrecked) + 1);
  }

  void appear(Field<SeenGrenade>& now) {
    place_in_view(now.position);
    stream_.flag(now.burning);
    stream_.below(now.weapon, rules_.weapons.size());
  }

  void update(Field<SeenGrenade>& now, const SeenGrenade& before) {
    point(now.position, before.position, 3);
    stream_.flag(now.burning);
  }

  void appear(Field<Smoke>& now) {
    place_in_view(now.position);
    stream_.near(now.rises, tick_, 6);
    stream_.near(now.clears, tick_, 10);
  }

  // A pile never changes, and bullets and smoke go on by themselves.
  void update(Field<Smoke>& /*now*/, const Smoke& /*before*/) {}
  void update(Field<Pile>& /*now*/, const Pile& /*before*/) {}
  void update(Field<SeenBullet>& /*now*/, const SeenBullet& /*before*/) {}

  /// A list of things that come and go. It says which of the old ones are gone, and then merges the new ones
  /// in, so both ends keep the same order without ever naming an element.
  template <class Thing>
  void tracked(Field<std::vector<Thing>>& now, const std::vector<Thing>& before) {
    bool same_members = !reading && std::ranges::equal(now, before, {}, &Thing::key, &Thing::key);
    if (stream_.flag(same_members)) {
      for (std::size_t i = 0; i < before.size(); ++i) update(now[i], before[i]);
      return;
    }

    std::size_t count = now.size();
    stream_.near(count, before.size());
    if constexpr (reading) now.clear();
    std::size_t old = 0;
    for (std::size_t done = 0; done < count;) {
      bool stays = false;
      bool appears = false;
      if constexpr (!reading) {
        stays = old < before.size() && before[old].key == now[done].key;
        appears = old == before.size() || before[old].key > now[done].key;
      }
      if (old < before.size() && stream_.flag(stays)) {
        if constexpr (reading) now.push_back(before[old]);
        update(now[done++], before[old++]);
      } else if (old == before.size() || stream_.flag(appears)) {
        if constexpr (reading) now.emplace_back().key = ++last_key_;
        appear(now[done++]);
      } else {
        ++old;
      }
      if constexpr (reading) {
        if (stream_.failed()) return;
      }
    }
  }

  void effect(Field<SeenEffect>& now) {
    stream_.below(now.kind, index(EffectKind::armour_break) + 1);
    place_in_view(now.position);
    stream_.angle(now.direction, seen_aim_bits);
    stream_.below(now.obstacle, rules_.obstacles.size());
    stream_.flag(now.on_me);
    if (stream_.flag(now.by_me)) stream_.number(now.damage, 3);
    if (now.kind == EffectKind::blast) stream_.below(now.weapon, rules_.weapons.size());
  }

  void team(Field<std::vector<Mate>>& now, const std::vector<Mate>& before) {
    std::size_t count = now.size();
    if (stream_.changed(count, before.size())) stream_.below(count, max_squad_size + 1);
    if constexpr (reading) now.resize(count);
    static const Mate nobody;
    for (std::size_t i = 0; i < count; ++i) mate(now[i], i < before.size() ? before[i] : nobody);
  }

  void mate(Field<Mate>& now, const Mate& before) {
    if (stream_.changed(now.position, before.position)) point(now.position, before.position, 6);
    const auto slow_part = [](const Mate& of) {
      return std::tie(of.health_percent, of.life, of.revival_percent, of.ping, of.name);
    };
    if (!stream_.changed(slow_part(now), slow_part(before))) return;
    stream_.bits(now.health_percent, 7);
    stream_.below(now.life, index(Life::dead) + 1);
    if (stream_.changed(now.revival_percent, before.revival_percent)) stream_.below(now.revival_percent, 101);
    maybe(now.ping, [this](auto& one) { tile(one); });
    if (stream_.changed(now.name, before.name)) stream_.text(now.name);
  }

  void airdrop(Field<Airdrop>& now) {
    point(now.place, {}, 13);
    stream_.number(now.lands, 14);
  }

  void alarm(Field<Alarm>& now) {
    point(now.place, {}, 13);
    stream_.number(now.ends, 14);
  }

  void descent(Field<Descent>& now) {
    point(now.landing, {}, 13);
    stream_.flag(now.chosen);
    stream_.flag(now.follows);
    stream_.below(now.leader, max_squad_size + 1);
    stream_.number(now.lands, 10);
  }

  void obstacle(Field<ObstacleUpdate>& now) {
    tile(now.corner);
    stream_.below(now.kind, rules_.obstacles.size());
    stream_.bits(now.condition, 3);
  }

  void notice(Field<Notice>& now) {
    stream_.text(now.attacker);
    stream_.text(now.victim);
    stream_.below(now.cause, index(Cause::bleeding) + 1);
    stream_.below(now.weapon, rules_.weapons.size());
    for (auto* mark : {&now.knock, &now.headshot, &now.by_me, &now.on_me}) stream_.flag(*mark);
  }

  void zone(Field<ZoneSchedule>& now) {
    for (auto* circle : {&now.from, &now.to}) {
      for (auto* value : {&circle->centre.x, &circle->centre.y, &circle->radius}) stream_.real(*value);
    }
    stream_.number(now.starts, 14);
    stream_.number(now.ends, 14);
  }

  void result(Field<Result>& now) {
    for (auto* value : {&now.rank, &now.teams, &now.kills, &now.damage, &now.seconds, &now.deaths})
      stream_.number(*value, 4);
    stream_.flag(now.over);
    stream_.text(now.winner);
    stream_.list(now.path, [this](auto& one) { tile(one); });
  }

  Stream& stream_;
  const Rules& rules_;
  Key& last_key_;
  Tick tick_{};
  Vec2 eye_;
};

}  // namespace

void encode_view(const Snapshot& now, const Snapshot& before, const ViewEvents& news, const Rules& rules,
                 Buffer& out) {
  BitWriter writer(out);
  Key unused = 0;
  Codec(writer, rules, unused).view(now, before, news);
}

bool ViewDecoder::decode(Bytes view) {
  BitReader reader(view);
  Snapshot next = snapshot_;
  Codec(reader, *rules_, last_key_).view(next, snapshot_, news_);
  if (!reader.finished()) return false;
  snapshot_ = std::move(next);
  return true;
}

}  // namespace parlor::royale
