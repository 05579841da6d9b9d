// A bot is a reactive behaviour tree over its snapshots. `think` updates its memory and runs the tree, which
// yields a plan: a goal, a target and an action. `act` turns the plan into one command a tick, through the
// path follower and the aimer. The leaves of the tree are listed in tactics.hpp.

#include "royale/bots/bot.hpp"

#include <utility>

#include "core/behaviour_tree.hpp"
#include "royale/bots/tactics.hpp"
#include "royale/shared/interaction.hpp"

namespace parlor::royale {

namespace {

using Node = Behaviour<Situation>;

/// For the goals in which a life is all that one has.
const Node& survival_tree() {
  using namespace tactics;
  static const Node root = [] {
    const Node outrun_zone = Node::sequence({zone_is_closing, make_for_zone, return_fire});
    const Node counter = Node::sequence({is_pressed, fight, throw_frag});
    const Node attack =
        Node::sequence({wants_a_fight, Node::selector({fight, hunt, follow_noise}), throw_frag});
    const Node retreat = Node::sequence({flee, return_fire, throw_frag, throw_smoke});
    const Node prepare = Node::sequence(
        {Node::selector({answer_ping, keep_to_goal, call_back_dead, take_boost, gather, meet_airdrop,
                         search_building, break_crate, keep_up, seek_enemies, hide_in_cover, roam}),
         ready_gun});
    const Node defend = Node::selector({retreat, heal, prepare});
    const Node unstick = Node::sequence({get_unstuck, return_fire});
    const Node travel = Node::sequence({ride, return_fire});
    const Node dodge = Node::sequence({avoid_grenade, return_fire});
    const Node board = Node::sequence({take_car, return_fire});
    const Node rescue = Node::sequence({revive_mate, throw_smoke});
    return Node::selector({parachute, crawl_to_team, travel, dodge, unstick, board, outrun_zone, counter,
                           rescue, attack, defend});
  }();
  return root;
}

/// For the goals in which the dead return.
const Node& party_tree() {
  using namespace tactics;
  static const Node root = [] {
    const Node dodge = Node::sequence({avoid_grenade, return_fire});
    const Node unstick = Node::sequence({get_unstuck, return_fire});
    const Node contest = Node::sequence({hold_hill, return_fire, throw_frag, ready_gun});
    const Node evade = Node::sequence({keep_from_infected, return_fire, throw_frag});
    const Node attack = Node::sequence({fight, throw_frag});
    const Node prepare = Node::sequence(
        {Node::selector({answer_ping, keep_to_goal, gather_nearby, hunt, seek_enemies, follow_noise, roam}),
         ready_gun});
    return Node::selector({dodge, unstick, contest, evade, attack, heal, prepare});
  }();
  return root;
}

Personality draw_personality(const Rules& rules, Random& random) {
  Personality personality{.confidence = random.fraction()};
  for (const Weapon& weapon : rules.weapons) {
    const bool may_hold = personality.weapon_preference.empty() ||
                          (weapon.kind == WeaponKind::gun && rules[weapon.item].in_play);
    personality.weapon_preference.push_back(may_hold ? weapon.appeal * random.between(0.5F, 1.0F) : 0);
  }
  return personality;
}

}  // namespace

Bot::Bot(const Rules& rules, const Map& map, const MatchFacts& match, Vec2 spawn, Difficulty difficulty,
         Random random)
    : rules_(&rules),
      difficulty_(difficulty),
      known_terrain_(map, Condition::gone),
      blackboard_{
          .match = match, .personality = draw_personality(rules, random), .random = random, .spawn = spawn},
      path_follower_(rules),
      aimer_(rules, rules[difficulty]) {}

void Bot::think(const Snapshot& snapshot, const Terrain& remembered, PathFinder& paths) {
  const Map& map = remembered.map();
  for (const TilePos chunk : map.chunks_of(Box::around(snapshot.self.position, rules_->view.size / 2))) {
    for (const ObstacleId id : map.obstacles_in(chunk)) known_terrain_.set(id, remembered.condition(id));
  }
  const Skill& skill = (*rules_)[difficulty_];
  blackboard_.memory.observe(snapshot, known_terrain_, *rules_, skill);
  Situation situation{
      .rules = *rules_, .snapshot = snapshot, .terrain = known_terrain_, .blackboard = blackboard_};
  if (snapshot.tick >= blackboard_.next_tactics_roll) {
    blackboard_.tactical = blackboard_.random.chance(skill.tactics);
    blackboard_.next_tactics_roll = situation.after(blackboard_.random.between(2.0F, 5.0F));
  }
  situation.restraint = tactics::restraint_for(situation);
  situation.foe = tactics::foe_that_matters(situation);
  (has_respawns(situation.goal()) ? party_tree() : survival_tree())(situation);

  plan_ = situation.plan;
  // When it oscillates between two goals, it commits to one. In a fight, doubling back is intended.
  const bool torn =
      path_follower_.dithering() > 2 && !plan_.mark && !situation.is_on(blackboard_.committed_goal);
  if (torn && plan_.goal) blackboard_.committed_goal = {*plan_.goal, situation.after(2)};
  set_course(snapshot.self, paths);
}

void Bot::set_course(const Body& body, PathFinder& paths) {
  const Map& map = known_terrain_.map();
  if (!plan_.goal || body.airborne() || (body.riding() && !body.driving())) {
    path_follower_.stand();
    steering_ = {};
    return;
  }
  const float detour = (body.driving() ? rules_->car.speed : rules_->player.speed) * 1.25F;
  const Vec2 goal = plan_.mark ? *plan_.goal : by_way_of_bridge(map, body.position, *plan_.goal, detour);
  path_follower_.head_for(goal, body.position, known_terrain_, paths);
  if (body.driving()) {
    steering_ = path_follower_.steer(chassis_of(body, *rules_).position, known_terrain_);
  } else if (const ObstacleId door = door_in_reach(body.position, map, *rules_);
             known_terrain_.stands(door) && path_follower_.leads_into(map[door].box, body.position)) {
    plan_.action = {Verb::door};
  }
}

Command Bot::act(const Body& body, Tick now) {
  Command command{.action = std::exchange(plan_.action, {})};
  const Vec2 way =
      body.riding() || body.airborne() ? steering_ : path_follower_.walk(body.position, blackboard_.random);
  aimer_.work(body, plan_.mark, way, now, blackboard_.random, command);
  return command;
}

}  // namespace parlor::royale
