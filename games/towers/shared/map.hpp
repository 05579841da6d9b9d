#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "towers/shared/routes.hpp"
#include "towers/shared/wave_text.hpp"

namespace parlor::towers {

/// How a map looks. It changes no rule.
enum class Land : std::uint8_t { summer, autumn, marsh, sand, snow, ash };
constexpr auto land_names =
    std::to_array<std::string_view>({"summer", "autumn", "marsh", "sand", "snow", "ash"});

/// The lines below a map file's grid.
struct MapSettings {
  Land land = Land::summer;
  int coins = 0;  ///< Zero for the usual.
  std::vector<WrittenWave> waves;  ///< None for the usual.
};

/// The tiles, and the routes that their roads make.
class Map {
 public:
  Map() = default;
  Map(std::string title, Grid<Tile> tiles, MapSettings settings = {});

  [[nodiscard]] const std::string& title() const { return title_; }
  [[nodiscard]] const Grid<Tile>& tiles() const { return tiles_; }
  [[nodiscard]] const MapSettings& settings() const { return settings_; }
  [[nodiscard]] const std::vector<Fault>& faults() const { return roads_.faults; }
  /// The first tile of each stretch of road that no enemy takes. These do not stop play.
  [[nodiscard]] const std::vector<Fault>& warnings() const { return warnings_; }
  [[nodiscard]] const std::vector<Route>& routes() const { return roads_.routes; }
  [[nodiscard]] std::size_t entrances() const { return routes().empty() ? 0 : routes().back().entrance + 1; }
  [[nodiscard]] std::span<const Route> routes_from(std::size_t entrance) const;

  // The rest are for a map without faults.

  [[nodiscard]] Vec2 gate() const { return routes().front().gate(); }
  [[nodiscard]] Vec2 castle() const { return centre_of(routes().front().tiles.back()); }
  [[nodiscard]] Box area() const {
    return {{}, centre_of(tiles_.bounds().max) + Vec2{tile_px, tile_px} * 0.5F};
  }
  /// The nearest point in the middle of a road that enemies take.
  [[nodiscard]] Vec2 nearest_road(Vec2 point) const;

 private:
  void check_castle();
  void find_strays();

  std::string title_;
  Grid<Tile> tiles_;
  MapSettings settings_;
  Roads roads_;
  std::vector<Fault> warnings_;
};

}  // namespace parlor::towers
