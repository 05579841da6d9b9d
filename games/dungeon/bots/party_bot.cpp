#include "dungeon/bots/party_bot.hpp"

#include "dungeon/bots/gear.hpp"
#include "dungeon/bots/tactics.hpp"

namespace parlor::dungeon {

namespace {

/// It dodges a blow that would take this share of its health.
constexpr int dodged_percent = 4;
/// After this many turns of a fight that goes nowhere it stops dodging, and after the next it gives up the
/// chase.
constexpr int dodging_patience = 8;
constexpr int patience = 25;
constexpr int following_distance = 2;
/// A follower leaves a fight, or loot, that is farther than this from it.
constexpr int leash = 9;

bool has_friend_at(const Snapshot& snapshot, TilePos cell) {
  return std::ranges::any_of(snapshot.heroes,
                             [&](const Hero& hero) { return hero.is_up() && hero.cell == cell; });
}

/// Whether what threatens a cell is likely to be fire or gas, which no strike can stop.
bool is_in_fumes(const Snapshot& snapshot, TilePos cell) {
  return snapshot.is_risky(cell) && snapshot.ground(cell) != Ground::ice &&
         snapshot.ground(cell) != Ground::chasm;
}

/// It waits rather than step into worse danger. Only the leader changes places with a friend.
std::optional<Order> cautious(const Snapshot& snapshot, const Order& order, bool leads) {
  const Hero& hero = snapshot.hero();
  if (order.verb != Verb::Go) return order;
  const Facing facing = facings[order.slot];
  const TilePos next = hero.cell + ahead(facing);
  if (facing != hero.facing) return order;
  const bool is_here_threatened = snapshot.threat_at(hero.cell) > 0;
  if (has_friend_at(snapshot, next) && (!leads || is_here_threatened)) return std::nullopt;
  const bool is_terrain = snapshot.mobs.empty() || is_in_fumes(snapshot, next);
  const int added = snapshot.threat_at(snapshot.end_of_step(facing)) - snapshot.threat_at(hero.cell);
  return added > 0 && is_terrain ? Order{Verb::Wait} : order;
}

std::optional<Order> help_up(const Snapshot& snapshot) {
  const auto is_beside_fallen = [&](TilePos cell) {
    return std::ranges::any_of(snapshot.heroes,
                               [&](const Hero& hero) { return !hero.is_up() && within(hero.cell, cell, 1); });
  };
  if (is_beside_fallen(snapshot.hero().cell)) return Order{Verb::Interact};
  const Mob* enemy = snapshot.enemy();
  if (std::ranges::all_of(snapshot.heroes, &Hero::is_up) ||
      (enemy != nullptr && within(enemy->cell, snapshot.hero().cell, 2)))
    return std::nullopt;
  return order_to_follow(snapshot, known_way(snapshot, is_beside_fallen));
}

/// A follower picks up only what somebody has thrown away.
std::optional<Order> follow_leader(const Snapshot& snapshot, const BotDuty& duty) {
  const Hero& hero = snapshot.hero();
  const TilePos leader = snapshot.heroes[duty.leader].cell;
  const auto is_castoff = [&](const Prop& prop) {
    return !duty.stands_in && prop.kind == PropKind::item && prop.discarded && prop.brand == ItemId::none &&
           within(prop.cell, leader, leash / 2) && snapshot.has_room_for(prop) &&
           slot_to_improve(snapshot, hero, prop.item);
  };
  if (const auto prop = snapshot.prospect(); prop && is_castoff(*prop)) return Order{Verb::Interact};
  const auto castoff = std::ranges::find_if(snapshot.props, is_castoff);
  const bool fetches = castoff != snapshot.props.end() && !has_friend_at(snapshot, castoff->cell);
  const TilePos goal = fetches ? castoff->cell : leader;
  const Way way = known_way(snapshot, [&](TilePos cell) { return cell == goal; });
  if (!fetches && std::ssize(way) <= following_distance) return std::nullopt;
  return order_to_follow(snapshot, way);
}

}  // namespace

std::optional<Order> PartyBot::next(const Snapshot& snapshot, const BotDuty& duty) {
  if (std::exchange(floor_, snapshot.floor()) != snapshot.floor()) {
    searched_ = CellSet(snapshot.bounds());
    quarry_cell_.reset();
    given_up_.clear();
    lowest_health_.clear();
  }
  note_progress(snapshot);
  const TurnState state = snapshot.states[snapshot.number];
  if (state == TurnState::Down || state == TurnState::Acted) return std::nullopt;
  if (const auto order = duty.stands_in ? std::nullopt : tidy_pack(snapshot)) return order;
  if (const auto order = restore(snapshot)) return order;
  if (const auto order = evade(snapshot)) return order;

  const bool leads = duty.leader == snapshot.number;
  auto order = help_up(snapshot);
  const auto chase = hunt(snapshot);
  const Mob* enemy = snapshot.enemy();
  const bool is_futile = enemy != nullptr && std::ranges::count(given_up_, enemy->id) > 0 &&
                         !within(enemy->cell, snapshot.hero().cell, 1);
  if (!order && !is_futile)
    order = order_to_attack(snapshot, duty.stands_in ? Spending::nothing : Spending::anything);
  if (!order) order = chase;
  if (!order && enemy == nullptr && !duty.stands_in) order = use_in_peace(snapshot);
  if (!order) order = leads ? lead(snapshot) : follow_leader(snapshot, duty);
  if (order) order = cautious(snapshot, *order, leads);
  if (order && has_just_failed(snapshot, *order)) order.reset();
  if (!order && (leads || state == TurnState::ToAct)) return Order{Verb::Wait};
  return order;
}

/// Whether it is the step that was last tried, from the same cell in the same turn.
bool PartyBot::has_just_failed(const Snapshot& snapshot, const Order& order) {
  const Hero& hero = snapshot.hero();
  if (order.verb != Verb::Go || order.slot != index(hero.facing)) return false;
  const std::tuple attempt(snapshot.turn(), hero.cell, hero.facing);
  return std::exchange(last_step_, attempt) == attempt;
}

void PartyBot::note_progress(const Snapshot& snapshot) {
  const bool is_new_turn = std::exchange(turn_, snapshot.turn()) != snapshot.turn();
  if (is_new_turn && std::ranges::any_of(snapshot.mobs, &Mob::hostile)) ++stalled_;
  for (const Mob* mob : snapshot.mobs) {
    const auto [entry, is_new] = lowest_health_.try_emplace(mob->id, mob->health);
    if (!is_new && mob->health >= entry->second) continue;
    entry->second = mob->health;
    stalled_ = 0;
  }
}

/// It never dodges a light blow twice in a row, or a fight could last for ever.
std::optional<Order> PartyBot::evade(const Snapshot& snapshot) {
  const Hero& hero = snapshot.hero();
  const int threat = snapshot.threat_at(hero.cell);
  if (threat == 0) return std::nullopt;
  const bool is_terrain = snapshot.mobs.empty() || is_in_fumes(snapshot, hero.cell);
  const bool is_heavy = threat * 100 >= hero.health * dodged_percent && stalled_ < dodging_patience;
  if (!is_terrain && (!is_heavy || snapshot.turn() <= dodged_at_ + 1)) return std::nullopt;
  auto order = order_to_dodge(snapshot);
  if (order) dodged_at_ = snapshot.turn();
  if (order || snapshot.enemy() != nullptr) return order;
  const Way way = known_way(snapshot, [&](TilePos cell) { return snapshot.threat_at(cell) == 0; });
  return way.empty() || has_friend_at(snapshot, way.back()) ? std::nullopt : order_to_follow(snapshot, way);
}

std::optional<Order> PartyBot::hunt(const Snapshot& snapshot) {
  const Hero& hero = snapshot.hero();
  const auto must_die = [&](const Mob& mob) {
    return !snapshot.has_bosses() || snapshot.content()[mob.species].rank == Rank::boss;
  };
  const auto is_target = [&](const Mob* mob) {
    const bool is_let_go =
        (mob->mood == Mood::fleeing || std::ranges::count(given_up_, mob->id) > 0) && !must_die(*mob);
    return mob->hostile && !is_let_go && (snapshot.heroes.size() == 1 || within(mob->cell, hero.cell, leash));
  };
  if (const auto found = std::ranges::find_if(snapshot.mobs, is_target); found != snapshot.mobs.end()) {
    const Mob& target = **found;
    quarry_cell_ = target.cell;
    if (stalled_ > patience && !must_die(target)) {
      given_up_.push_back(target.id);
      stalled_ = dodging_patience;
      quarry_cell_.reset();
    }
  }
  constexpr std::size_t longest_chase = 24;
  Way way = quarry_cell_ ? known_way(snapshot, [&](TilePos cell) { return cell == *quarry_cell_; }) : Way{};
  if (way.size() > longest_chase) way.clear();
  if (way.empty()) quarry_cell_.reset();
  return order_to_follow(snapshot, way);
}

Order PartyBot::lead(const Snapshot& snapshot) {
  // It walks at half speed while a friend is catching up.
  const auto lags = [&](const Hero& other) {
    return other.is_up() && !within(other.cell, snapshot.hero().cell, leash / 2);
  };
  if (snapshot.hero().moved && std::ranges::any_of(snapshot.heroes, lags)) return {Verb::Wait};
  if (const auto order = order_to_explore(snapshot, is_worth_having)) return *order;
  const auto prop = snapshot.prospect();
  if (snapshot.foes_left() == 0 && prop && prop->kind == PropKind::stairs) return {Verb::Interact};
  if (const auto order = order_to_stairs(snapshot)) return *order;
  // The whole floor is explored but an enemy is left, so it sweeps the floor again.
  for (const TilePos cell : snapshot.visible()) searched_.add(cell);
  if (const auto order =
          order_to_follow(snapshot, known_way(snapshot, [&](TilePos cell) { return !searched_.has(cell); })))
    return *order;
  searched_ = CellSet(snapshot.bounds());
  return {Verb::Wait};
}

}  // namespace parlor::dungeon
