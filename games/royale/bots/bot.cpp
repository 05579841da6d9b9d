#include "royale/bots/bot.hpp"

#include <utility>

#include "core/behaviour_tree.hpp"
#include "royale/bots/tactics.hpp"
#include "royale/shared/interaction.hpp"

namespace parlor::royale {

namespace {

using Node = Behaviour<Situation>;

const Node& tree() {
  using namespace tactics;
  static const Node root = [] {
    const Node outrun_zone = Node::all_of({zone_is_closing, make_for_zone, return_fire});
    const Node counter = Node::all_of({is_pressed, fight, throw_frag});
    const Node attack =
        Node::all_of({wants_a_fight, Node::first_of({fight, hunt, follow_noise}), throw_frag});
    const Node retreat = Node::all_of({flee, return_fire, throw_frag, throw_smoke});
    const Node prepare = Node::all_of({Node::first_of({answer_ping, see_it_through, gather, meet_airdrop,
                                                       search_building, break_crate, keep_up, lie_low, roam}),
                                       ready_gun});
    const Node defend = Node::first_of({retreat, heal, prepare});
    const Node unstick = Node::all_of({shake_loose, return_fire});
    const Node travel = Node::all_of({ride, return_fire});
    const Node dodge = Node::all_of({shun_grenade, return_fire});
    const Node board = Node::all_of({take_car, return_fire});
    const Node rescue = Node::all_of({revive_mate, throw_smoke});
    return Node::first_of(
        {crawl_to_team, travel, dodge, unstick, board, outrun_zone, counter, rescue, attack, defend});
  }();
  return root;
}

Temperament draw_temperament(const Rules& rules, Random& random) {
  Temperament temperament{.confidence = random.fraction()};
  for (const Weapon& weapon : rules.weapons) {
    const bool may_hold =
        temperament.taste.empty() || (weapon.kind == WeaponKind::gun && rules[weapon.item].in_play);
    temperament.taste.push_back(may_hold ? random.between(0.5F, 1.0F) : 0);
  }
  return temperament;
}

}  // namespace

Bot::Bot(const Rules& rules, const Map& map, Difficulty difficulty, Random random)
    : rules_(&rules),
      difficulty_(difficulty),
      charted_(map, Condition::gone),
      mind_{.temperament = draw_temperament(rules, random), .random = random},
      legs_(rules),
      hands_(rules, rules[difficulty]) {}

void Bot::think(const Snapshot& snapshot, const Terrain& remembered, PathFinder& paths) {
  const Map& map = remembered.map();
  for (const TilePos chunk : map.chunks_of(Box::around(snapshot.self.position, rules_->view.size / 2))) {
    for (const ObstacleId id : map.obstacles_in(chunk)) charted_.set(id, remembered.condition(id));
  }
  const Skill& skill = (*rules_)[difficulty_];
  mind_.recollection.take_in(snapshot, charted_, *rules_, skill);
  Situation situation{.rules = *rules_, .snapshot = snapshot, .terrain = charted_, .mind = mind_};
  if (snapshot.tick >= mind_.next_mood) {
    mind_.tactical = mind_.random.chance(skill.tactics);
    mind_.next_mood = situation.after(mind_.random.between(2.0F, 5.0F));
  }
  situation.foe = tactics::foe_that_matters(situation);
  tree()(situation);

  plan_ = situation.plan;
  // Torn between two errands, it sees one through. In a fight, doubling back is the point.
  const bool torn = legs_.dithering() > 2 && !plan_.mark && !situation.is_on(mind_.resolve);
  if (torn && plan_.goal) mind_.resolve = {*plan_.goal, situation.after(2)};
  set_course(snapshot.self, paths);
}

void Bot::set_course(const Body& body, PathFinder& paths) {
  const Map& map = charted_.map();
  if (!plan_.goal || (body.riding() && !body.driving())) {
    legs_.stand();
    steering_ = {};
    return;
  }
  const float detour = (body.driving() ? rules_->car.speed : rules_->player.speed) * 1.25F;
  const Vec2 goal = plan_.mark ? *plan_.goal : by_way_of_bridge(map, body.position, *plan_.goal, detour);
  legs_.head_for(goal, body.position, charted_, paths);
  if (body.driving()) {
    steering_ = legs_.steer(chassis_of(body, *rules_).position, charted_);
  } else if (const ObstacleId door = door_at_hand(body.position, map, *rules_);
             charted_.stands(door) && legs_.leads_into(map[door].box, body.position)) {
    plan_.action = {Verb::door};
  }
}

Command Bot::act(const Body& body, Tick now) {
  Command command{.action = std::exchange(plan_.action, {})};
  const Vec2 way = body.riding() ? steering_ : legs_.walk(body.position, mind_.random);
  hands_.work(body, plan_.mark, way, now, mind_.random, command);
  return command;
}

}  // namespace parlor::royale
