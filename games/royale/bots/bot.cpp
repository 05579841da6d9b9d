#include "royale/bots/bot.hpp"

#include <utility>

#include "core/behaviour_tree.hpp"
#include "royale/bots/tactics.hpp"

namespace parlor::royale {

namespace {

using Node = Behaviour<Situation>;

const Node& tree() {
  using namespace tactics;
  static const Node root = [] {
    const Node outrun_zone = Node::all_of({zone_is_closing, make_for_zone, return_fire});
    const Node counter = Node::all_of({is_pressed, fight});
    const Node attack = Node::all_of({wants_a_fight, Node::first_of({fight, hunt})});
    const Node retreat = Node::all_of({flee, return_fire});
    const Node prepare = Node::all_of(
        {Node::first_of({answer_ping, see_it_through, gather, break_crate, keep_up, lie_low, roam}),
         ready_gun});
    const Node defend = Node::first_of({retreat, heal, prepare});
    const Node unstick = Node::all_of({shake_loose, return_fire});
    return Node::first_of({crawl_to_team, unstick, outrun_zone, counter, revive_mate, attack, defend});
  }();
  return root;
}

Temperament draw_temperament(const Rules& rules, Random& random) {
  Temperament temperament{.confidence = random.fraction()};
  for (std::size_t i = 0; i < rules.weapons.size(); ++i)
    temperament.taste.push_back(random.between(0.5F, 1.0F));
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

void Bot::think(const Percept& percept, const Terrain& remembered, PathFinder& paths) {
  const Map& map = remembered.map();
  for (const TilePos chunk : map.chunks_of(Box::around(percept.self.position, rules_->view.size / 2))) {
    for (const ObstacleId id : map.obstacles_in(chunk)) charted_.set(id, remembered.condition(id));
  }
  const Skill& skill = (*rules_)[difficulty_];
  mind_.recollection.take_in(percept, charted_, *rules_, skill);
  Situation situation{.rules = *rules_, .percept = percept, .terrain = charted_, .mind = mind_};
  if (percept.tick >= mind_.next_mood) {
    mind_.tactical = mind_.random.chance(skill.tactics);
    mind_.next_mood = situation.after(mind_.random.between(2.0F, 5.0F));
  }
  situation.foe = tactics::foe_that_matters(situation);
  tree()(situation);

  plan_ = situation.plan;
  // Torn between two errands, it sees one through. In a fight, doubling back is the point.
  const bool torn = legs_.dithering() > 2 && !plan_.mark && !situation.is_on(mind_.resolve);
  if (torn && plan_.goal) mind_.resolve = {*plan_.goal, situation.after(2)};
  if (plan_.goal) {
    legs_.head_for(*plan_.goal, percept.self.position, charted_, paths);
  } else {
    legs_.stand();
  }
}

Command Bot::act(const Body& body, Tick now) {
  Command command{.action = std::exchange(plan_.action, {})};
  hands_.work(body, plan_.mark, legs_.walk(body.position, mind_.random), now, mind_.random, command);
  return command;
}

}  // namespace parlor::royale
