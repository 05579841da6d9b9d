// What covers the floor, and the fire and gas above it.

#pragma once

#include <string_view>

#include "dungeon/sim/cells.hpp"

namespace parlor::dungeon {

enum class Ground : std::uint8_t {
  plain,
  grass,
  oil,
  water,
  ice,
  web,
  chasm,
  door,
  open_door,
  locked_door,
  gate,
  secret_door,  ///< It is a wall until it is found.
};
/// Those of their sprites too.
constexpr auto ground_names =
    std::to_array<std::string_view>({"floor", "grass", "oil", "water", "ice", "web", "chasm", "door",
                                     "open-door", "locked-door", "gate", "secret-door"});

/// Whether it stops steps and sight.
constexpr bool is_shut(Ground ground) { return ground >= Ground::door && ground != Ground::open_door; }
/// Whether it can be laid, and covered by another.
constexpr bool is_loose(Ground ground) { return ground < Ground::chasm; }

/// How many turns it burns for. Zero if it does not.
constexpr int burn_time(Ground ground) {
  switch (ground) {
    case Ground::grass:
    case Ground::web: return 2;
    case Ground::door:
    case Ground::open_door: return 3;
    case Ground::oil: return 4;
    default: return 0;
  }
}

struct CellAmount {
  TilePos cell;
  int amount = 0;
};

/// An amount for each cell, with a list of the few that have any.
class Field {
 public:
  static constexpr int most = 255;

  Field() = default;
  explicit Field(const TileRect& bounds) : amounts_(bounds.width(), bounds.height()) {}

  int operator[](TilePos cell) const { return amounts_.contains(cell) ? amounts_[cell] : 0; }
  [[nodiscard]] const std::vector<TilePos>& cells() const { return cells_; }

  /// To at least that much.
  void raise(TilePos cell, int amount);
  void remove(TilePos cell);
  void assign(const std::vector<CellAmount>& all);

 private:
  Grid<std::uint8_t> amounts_;
  std::vector<TilePos> cells_;
};

struct Terrain {
  Terrain() = default;
  explicit Terrain(const TileRect& bounds)
      : ground(bounds.width(), bounds.height()), fire(bounds), gas(bounds) {}

  Ground operator[](TilePos cell) const { return ground.contains(cell) ? ground[cell] : Ground::plain; }

  Grid<Ground> ground;
  Field fire;  ///< The turns that it has left.
  Field gas;  ///< How thick it is.
};

/// The fire and gas of the next turn.
struct Spread {
  std::vector<CellAmount> fire;
  std::vector<CellAmount> gas;
};

/// Gas fills only `clear` cells, and drifts with the `draught`.
Spread forecast(const Terrain& terrain, const CellSet& clear, Facing draught);
/// The cells of water that lightning reaches from one of them, nearest first. Empty if that one is dry.
std::vector<TilePos> water_around(const Terrain& terrain, TilePos struck);

}  // namespace parlor::dungeon
