#include "royale/shared/join_codec.hpp"

#include <cmath>
#include <limits>

#include "core/bit_stream.hpp"
#include "core/mapped.hpp"
#include "royale/shared/landscape_codec.hpp"

namespace parlor::royale {

namespace {

/// Codes a match info in either direction.
template <class Stream>
class JoinCodec {
  template <class T>
  using Field = FieldFor<Stream, T>;

 public:
  explicit JoinCodec(Stream& stream) : stream_(stream) {}

  void match_info(Field<MatchInfo>& info) {
    numbers(info.rules);
    kinds(info.rules);
    land(info.landscape);
    auto& flight = info.flight;
    values(info.team_size, info.goal);
    for (auto* length : {&flight.from.x, &flight.from.y, &flight.to.x, &flight.to.y}) pixels(*length);
    values(flight.leaves, flight.arrives);
  }

 private:
  void value(Field<bool>& flag) { stream_.flag(flag); }
  void value(auto& whole) { stream_.number(whole, 3); }

  /// Nearly every real number in a rules file is whole, or has two decimals.
  void value(Field<float>& real) {
    for (const float scale : {1.0F, 100.0F}) {
      int scaled = real >= 0 && real < 100'000 ? static_cast<int>(std::round(real * scale)) : 0;
      bool exact = static_cast<float>(scaled) / scale == real;
      if (!stream_.flag(exact)) continue;
      stream_.number(scaled, 5);
      if constexpr (is_reader<Stream>) real = static_cast<float>(scaled) / scale;
      return;
    }
    stream_.real(real);
  }

  /// A length that a replay keeps in 16 bits.
  void pixels(Field<float>& length) {
    value(length);
    if constexpr (is_reader<Stream>) {
      const bool fits = length >= 0 && length <= std::numeric_limits<std::uint16_t>::max();
      if (!fits) stream_.fail();
    }
  }

  /// Five bits for each of the characters from `_` to `z`.
  void value(Field<std::string>& name) {
    bool plain = std::ranges::all_of(name, [](char letter) { return letter >= '_' && letter <= 'z'; });
    if (!stream_.flag(plain)) return stream_.text(name);
    std::vector<int> letters = mapped(name, [](char letter) { return letter - '_'; });
    stream_.list(letters, [&](auto& letter) { stream_.bits(letter, 5); });
    if constexpr (is_reader<Stream>) {
      for (const int letter : letters) name += static_cast<char>('_' + letter);
    }
  }

  void values(auto&... each) { (value(each), ...); }

  /// One bit for each of the members that is as a default-constructed `one` has it.
  template <class Kind>
  void members(Kind& one, auto... member) {
    const std::remove_const_t<Kind> usual{};
    ((stream_.changed(one.*member, usual.*member) ? value(one.*member) : void()), ...);
  }

  void numbers(Field<Rules>& rules) {
    auto& player = rules.player;
    auto& team = rules.team;
    auto& car = rules.car;
    values(rules.tick_rate, rules.send_interval, rules.bullet_speed, rules.door, rules.airdrop.fall_time,
           rules.flight.glide_time);
    values(player.health, player.body_radius, player.hand_reach, player.speed, player.healing_speed,
           player.crawling_speed, player.pickup_reach, player.switch_time, player.max_perks,
           player.boost_heals, player.boost_speed, player.boost_limit);
    values(team.knock_health, team.revive_time, team.revive_reach, team.call_time);
    values(rules.view.size.x, rules.view.size.y, rules.view.window_reach, rules.smoke.radius,
           rules.smoke.sight);
    values(rules.map.tile, rules.map.building_wall, rules.map.road_width, rules.river.width,
           rules.river.slows_to);
    values(car.radius, car.speed, car.acceleration, car.braking, car.turn_rate);
  }

  void kinds(Field<Rules>& rules) {
    stream_.list(rules.weapons, [&](Field<Weapon>& one) {
      members(one, &Weapon::id, &Weapon::kind, &Weapon::range, &Weapon::body_damage, &Weapon::magazine,
              &Weapon::pellets, &Weapon::spread, &Weapon::fire_time, &Weapon::reload_time,
              &Weapon::view_scale, &Weapon::ammo, &Weapon::item, &Weapon::blast, &Weapon::burst,
              &Weapon::burst_time, &Weapon::wind_time, &Weapon::spins, &Weapon::reload_rounds,
              &Weapon::velocity, &Weapon::slows_to, &Weapon::akimbo, &Weapon::shot);
    });
    stream_.list(rules.items, [&](Field<Item>& one) { item(one, rules.weapons); });
    stream_.list(rules.goals.ladder, [&](Field<ItemId>& id) { value(id); });
    stream_.list(rules.obstacles, [&](Field<ObstacleKind>& one) {
      values(one.id, one.square, one.radius, one.canopy);
      stream_.bits(one.letter, 7);
    });
    stream_.list(rules.buildings, [&](Field<BuildingKind>& one) {
      values(one.id, one.shore, one.alarm_time);
      floor_plan(one.plan);
    });
    stream_.list(rules.lands, [&](Field<Land>& one) { value(one.id); });
  }

  void item(Field<Item>& one, const std::vector<Weapon>& weapons) {
    members(one, &Item::kind, &Item::limit, &Item::weapon, &Item::restores, &Item::use_time,
            &Item::view_scale, &Item::in_play, &Item::absorbs, &Item::rarity, &Item::tier, &Item::carries,
            &Item::lasts);
    const std::string of_weapon = index(one.weapon) < weapons.size() ? weapons[index(one.weapon)].id : "";
    if (stream_.changed(one.id, of_weapon)) {
      value(one.id);
    } else if constexpr (is_reader<Stream>) {
      one.id = of_weapon;
    }
    if (one.kind != ItemKind::perk) return;
    members(one.traits, &Traits::speed, &Traits::reload_time, &Traits::use_time, &Traits::spread,
            &Traits::swims);
  }

  /// One bit for the usual letter, which is a wall at the edge and a floor inside. Two for the other one.
  void floor_plan(Field<Grid<char>>& letters) {
    TilePos size{letters.width(), letters.height()};
    stream_.below(size.x, plan::longest_side + 1);
    stream_.below(size.y, plan::longest_side + 1);
    if constexpr (is_reader<Stream>) letters = {size.x, size.y};
    for (const TilePos tile : letters.bounds()) {
      const bool inside = tile.x > 0 && tile.y > 0 && tile.x + 1 < size.x && tile.y + 1 < size.y;
      const char usual = inside ? plan::floor : plan::wall;
      char letter = letters[tile];
      if (!stream_.changed(letter, usual)) {
        letter = usual;
      } else if (inside && !stream_.changed(letter, plan::wall)) {
        letter = plan::wall;
      } else {
        stream_.bits(letter, 7);
      }
      if constexpr (is_reader<Stream>) letters[tile] = letter;
    }
  }

  void point(Field<Vec2>& at, Vec2 expected = {}, int order = 13) {
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
      int px = static_cast<int>(at.*axis);
      stream_.near(px, static_cast<int>(expected.*axis), order);
      if constexpr (is_reader<Stream>) at.*axis = static_cast<std::uint16_t>(px);
    }
  }

  /// Each point is expected where the line through the last two leads.
  void course(Field<Course>& points) {
    std::optional<Vec2> last;
    Vec2 step;
    stream_.list(points, [&](Field<Vec2>& at) {
      last ? point(at, *last + step, 6) : point(at);
      const Vec2 whole{std::trunc(at.x), std::trunc(at.y)};
      step = whole - last.value_or(whole);
      last = whole;
    });
  }

  void land(Field<Landscape>& land) {
    Buffer walls = is_reader<Stream> ? Buffer() : encode_walls(land.walls);
    stream_.list(walls, [&](auto& byte) { stream_.bits(byte, 8); });
    if constexpr (is_reader<Stream>) land.walls = decode_walls(walls).value_or(Grid<bool>());
    stream_.list(land.sites, [&](Field<Site>& site) {
      value(site.kind);
      stream_.number(site.corner.x, 7);
      stream_.number(site.corner.y, 7);
      stream_.bits(site.turns, 2);
    });
    stream_.list(land.places, [&](Field<Place>& place) {
      values(place.name, place.land);
      point(place.centre);
    });
    stream_.list(land.rivers, [&](Field<Course>& river) { course(river); });
    stream_.list(land.roads, [&](Field<Course>& road) { course(road); });
    course(land.coast);
    stream_.list(land.beacons, [&](Field<Vec2>& beacon) { point(beacon); });
    stream_.list(land.lakes, [&](Field<Circle>& lake) {
      point(lake.centre);
      pixels(lake.radius);
    });
    stream_.list(land.bridges, [&](Field<Box>& bridge) {
      point(bridge.min);
      point(bridge.max);
    });
  }

  Stream& stream_;
};

}  // namespace

Buffer encode_join(const MatchInfo& match_info) {
  Buffer out;
  {
    BitWriter writer(out);
    JoinCodec(writer).match_info(match_info);
  }
  return out;
}

std::optional<MatchInfo> decode_join(Bytes message) {
  BitReader reader(message);
  MatchInfo match_info;
  JoinCodec(reader).match_info(match_info);
  // Through the replay's form, so that both are checked and completed by the same code.
  return reader.finished() ? decode_match_info(encode_match_info(match_info)) : std::nullopt;
}

}  // namespace parlor::royale
