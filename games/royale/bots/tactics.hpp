// The leaves of the behaviour tree in bot.cpp. A condition says whether it holds; an action adds to the plan
// and says whether it could.

#pragma once

#include "royale/bots/blackboard.hpp"

namespace parlor::royale::tactics {

// fighting.cpp
const Foe* foe_that_matters(const Situation& s);
bool is_pressed(Situation& s);
bool wants_a_fight(Situation& s);
bool fight(Situation& s);
bool hunt(Situation& s);
bool return_fire(Situation& s);
bool flee(Situation& s);
bool is_armed(const Situation& s);
/// Behind something solid or under a canopy if there is such a place near, and else simply away.
Vec2 cover_from(Situation& s, Vec2 danger);

// looting.cpp
bool heal(Situation& s);
bool take_boost(Situation& s);
bool gather(Situation& s);
/// Only what is a few steps away, unless it has nothing to fight with.
bool gather_nearby(Situation& s);
bool break_crate(Situation& s);
bool ready_gun(Situation& s);

// throwing.cpp
bool throw_frag(Situation& s);
bool throw_smoke(Situation& s);
bool avoid_grenade(Situation& s);

// exploring.cpp
bool search_building(Situation& s);
bool meet_airdrop(Situation& s);
bool follow_noise(Situation& s);

// landing.cpp
bool parachute(Situation& s);
bool call_back_dead(Situation& s);

// objectives.cpp
/// The more that the living outnumber those of an evenly paced match, the fewer bots hold back.
Restraint restraint_for(const Situation& s);
bool seek_enemies(Situation& s);
bool hold_hill(Situation& s);
bool keep_from_infected(Situation& s);

// driving.cpp
bool take_car(Situation& s);
bool ride(Situation& s);

// travelling.cpp
bool zone_is_closing(Situation& s);
bool make_for_zone(Situation& s);
bool get_unstuck(Situation& s);
bool keep_to_goal(Situation& s);
bool hide_in_cover(Situation& s);
bool crawl_to_team(Situation& s);
bool revive_mate(Situation& s);
bool answer_ping(Situation& s);
bool keep_up(Situation& s);
bool roam(Situation& s);
/// Picks a place in the circle to walk to, and keeps to it until it is reached.
Vec2 wander_in(Situation& s, Circle area);
/// Safe, and not so far off that the bot would lose its team.
bool is_worth_visiting(const Situation& s, Vec2 place);
/// Circles under a canopy, to see every side.
void circle_trunk(Situation& s, const Obstacle& tree);
/// Where the bot's team gathers: at its first standing member, unless that is the bot itself.
std::optional<Vec2> leader_of(const Situation& s);

}  // namespace parlor::royale::tactics
