// The systems that `step` runs each tick.

#pragma once

#include "royale/sim/vision.hpp"
#include "royale/sim/world.hpp"

namespace parlor::royale {

// flight.cpp
/// Plans the flight, and puts everybody aboard.
void board_plane(World& world);
/// Makes the seat the one whom its squad follows down.
void lead_squad(World& world, Seat seat);
/// Starts a short glide to the ground near where the player is.
void parachute(World& world, Player& player);
void steer_in_air(World& world, Seat seat, const Command& command);
/// Moves everybody who is in the air, and lands those who have arrived.
void fly(World& world);

// alarms.cpp
/// The first try at a vault's door sets off its alarm, and the door opens when that ends.
void toggle_door(World& world, const Player& player);
/// If the player is at a beacon, and their squad has dead.
void start_calling(World& world, Player& caller);
void finish_calling(World& world, const Player& caller);
/// Ends the alarms whose time has come, and the calls whose caller has walked off.
void sound_alarms(World& world);

// cars.cpp
void park_cars(World& world);

/// Into the nearest car in reach that holds no enemy. The first one in drives.
void get_in(World& world, Seat seat);
/// If they are in a car. Those behind them move up, so the next one drives.
void get_out(World& world, Seat seat);

/// Brings each car to where its driver has taken it, or lets it roll on, and its passengers with it.
void move_cars(World& world);
/// Hurts the enemies whom a driven car has hit. The players must have been indexed.
void run_over(World& world);

/// A car that is wrecked throws its riders out, and then blows up.
void hurt_car(World& world, Car& car, float amount, Seat attacker);

// shots.cpp
/// Fires the weapon in hand. For their whole flight, its bullets meet players where they were `rewind` ago.
void launch(World& world, Seat shooter, const MoveResult& move_result, Ticks rewind);

/// Sweeps every bullet along one tick of its path. A punch is a bullet that covers its range at once.
void fly_bullets(World& world);

// grenades.cpp
/// Throws what the player has just wound up.
void throw_grenade(World& world, Seat thrower);

/// Slides each grenade on, bursts those whose time has come, and clears old smoke.
void roll_grenades(World& world);

// explosions.cpp
/// Hurts what is in reach and not behind anything, but for the attacker's teammates.
void explode(World& world, Vec2 at, WeaponId weapon, Seat attacker);
/// A fire's share of a second's damage.
void burn(World& world, const Grenade& fire, float seconds);
/// Starts the short fuse of a barrel or a car.
void set_off(World& world, Vec2 at, Seat attacker);

// teams.cpp
/// Starts on a knocked teammate in reach; false if there is none.
bool start_reviving(World& world, Player& medic);
void finish_reviving(World& world, const Player& medic);
/// From 1 to 100 while a teammate is reviving them, and otherwise 0.
std::uint8_t revival_percent(const World& world, Seat patient);
/// Cancels revivals whose target is out of reach, and drains the knock bar of those who are not being
/// revived.
void update_knocked(World& world);

/// Marks on each team's map the enemies whom any of its members sees.
void spot_enemies(World& world, Vision& vision);

/// Moves a dead player's view on to the next player whom they may watch: a teammate, while one lives.
void watch_next(World& world, Seat viewer);
/// Gives each dead player a living one to spectate.
void assign_spectators(World& world);

// zone.cpp
/// Announces the first phase.
void open_zone(World& world);
/// Announces each phase as the last one ends, and once a second hurts everybody outside.
void close_zone(World& world);

// airdrops.cpp
/// Announces an airdrop when one is due, lands it, and in time takes its mark off the map.
void drop_supplies(World& world);

}  // namespace parlor::royale
