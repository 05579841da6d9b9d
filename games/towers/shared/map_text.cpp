#include "towers/shared/map_text.hpp"

#include <algorithm>
#include <charconv>

namespace parlor::towers {

namespace {

using Cells = std::vector<std::string_view>;

constexpr std::string_view padding = " \t\"'";
constexpr std::size_t most_faults = 20;
constexpr std::size_t longest_quote = 20;
constexpr std::size_t longest_title = 240;
constexpr int most_map_coins = 100'000;

std::string_view trim(std::string_view text, std::string_view unwanted) {
  const std::size_t first = text.find_first_not_of(unwanted);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(unwanted) + 1 - first);
}

Cells split(std::string_view text, std::string_view separators) {
  Cells parts;
  for (std::size_t start = 0; start <= text.size(); start += parts.back().size() + 1)
    parts.push_back(text.substr(start, text.find_first_of(separators, start) - start));
  return parts;
}

/// Excel's "Unicode text" is UTF-16. A character beyond the basic plane, which only a title has, is dropped.
std::string from_utf16(std::string_view bytes, bool big_endian) {
  std::string text;
  const auto put = [&](unsigned byte) { text += static_cast<char>(byte); };
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    const unsigned first = static_cast<std::uint8_t>(bytes[at]);
    const unsigned second = static_cast<std::uint8_t>(bytes[at + 1]);
    const unsigned code = big_endian ? first << 8U | second : second << 8U | first;
    if (code >= 0xD800 && code < 0xE000) continue;
    if (code >= 0x800) put(0xE0U | code >> 12U);
    if (code >= 0x80) put((code >= 0x800 ? 0x80U : 0xC0U) | (code >> 6U & 0x3FU));
    put(code >= 0x80 ? 0x80U | (code & 0x3FU) : code);
  }
  return text;
}

std::string decode(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return from_utf16(bytes.substr(2), false);
  if (bytes.starts_with("\xFE\xFF")) return from_utf16(bytes.substr(2), true);
  std::string text(bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0));
  constexpr std::string_view no_break_space = "\xC2\xA0";
  for (std::size_t at = 0; (at = text.find(no_break_space, at)) != std::string::npos;)
    text.replace(at, 2, "  ");
  return text;
}

/// Spaces and tabs may be repeated to line columns up. Nothing between two commas is an empty cell.
Cells cells_of(std::string_view line) {
  Cells cells;
  for (const std::string_view field : split(line, ",;")) {
    if (trim(field, padding).empty()) cells.emplace_back();
    for (const std::string_view word : split(field, padding)) {
      if (!word.empty()) cells.push_back(word);
    }
  }
  return cells;
}

std::optional<int> number_in(std::string_view cell) {
  int number = 0;
  const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), number);
  const std::string_view rest = cell.substr(end - cell.data());
  const bool whole = rest.empty() || (rest[0] == '.' && trim(rest.substr(1), "0").empty());
  return error == std::errc{} && whole ? std::optional(number) : std::nullopt;
}

/// A first row with a typo in it is still mostly numbers, and must not pass for a title.
bool is_prose(const Cells& cells) {
  const auto numbers = std::ranges::count_if(cells, [](auto cell) { return number_in(cell).has_value(); });
  return 2 * numbers <= std::ssize(cells);
}

struct Row {
  std::string_view written;
  Cells cells;
};

struct Sheet {
  std::string_view title;
  std::vector<Row> rows;
  std::vector<std::string_view> settings;  ///< The lines below the first row that have a colon.
};

/// Never in the middle of a UTF-8 character.
std::string_view shortened(std::string_view title) {
  std::size_t size = std::min(title.size(), longest_title);
  while (size > 0 && size < title.size() && (title[size] & 0xC0) == 0x80) --size;
  return title.substr(0, size);
}

Sheet sheet_of(std::string_view text) {
  Sheet sheet;
  for (const std::string_view written : split(text, "\r\n")) {
    const std::string_view line = trim(written, " \t\",;\x1A");
    if (line.empty() || line.starts_with("```")) continue;
    Cells cells = cells_of(line);
    if (!sheet.rows.empty() && !line.starts_with("#") && !number_in(cells.front()) && line.contains(':')) {
      sheet.settings.push_back(line);
    } else if (!line.starts_with("# ") && (!sheet.rows.empty() || !is_prose(cells))) {
      sheet.rows.push_back({written, std::move(cells)});
    } else if (sheet.rows.empty() && sheet.title.empty() && !line.starts_with("sep=")) {
      sheet.title = shortened(trim(line, "# "));
    }
  }
  return sheet;
}

/// One of the width that most have, so that a ragged first row is blamed and not all the others.
const Row& usual_row(const std::vector<Row>& rows) {
  const auto width = [](const Row& row) { return row.cells.size(); };
  const auto company = [&](const Row& row) { return std::ranges::count(rows, width(row), width); };
  return *std::ranges::max_element(rows, {}, company);
}

/// An empty cell at either end, or between tabs, passes for padding until its row turns out to be short.
/// A spreadsheet writes as many separators in each row, so the usual row shows where the cells are.
Cells with_empty_cells(const Row& row, const Row& usual) {
  const Cells fields = split(row.written, ",;\t");
  const Cells model = split(usual.written, ",;\t");
  if (row.cells.size() >= usual.cells.size() || fields.size() != model.size()) return row.cells;
  Cells cells;
  for (std::size_t place = 0; place < fields.size(); ++place) {
    if (!trim(model[place], padding).empty()) cells.push_back(trim(fields[place], padding));
  }
  return cells.size() == usual.cells.size() ? cells : row.cells;
}

/// False if the line is no setting, or has a wrong value.
bool read_setting(std::string_view line, MapSettings& settings) {
  constexpr std::string_view around = " \t\"',;";
  const std::size_t colon = line.find(':');
  const std::string key = in_lower_case(trim(line.substr(0, colon), around));
  const std::string value = in_lower_case(trim(line.substr(colon + 1), around));
  if (key == "land") {
    const auto land = std::ranges::find(land_names, value);
    if (land == land_names.end()) return false;
    settings.land = static_cast<Land>(land - land_names.begin());
    return true;
  }
  if (key == "coins") {
    settings.coins = number_in(value).value_or(0);
    return settings.coins > 0 && settings.coins <= most_map_coins;
  }
  auto wave = read_wave(value);
  if (key != "wave" || !wave || settings.waves.size() == most_waves) return false;
  settings.waves.push_back(std::move(*wave));
  return true;
}

}  // namespace

std::expected<Map, std::vector<Fault>> read_map(std::string_view text) {
  const auto refuse = [](Fault fault) { return std::unexpected(std::vector{std::move(fault)}); };
  if (text.size() > most_map_bytes)
    return refuse({Fault::Kind::too_long, {}, std::to_string(most_map_bytes / 1024)});
  const std::string decoded = decode(text);
  const auto [title, rows, setting_lines] = sheet_of(decoded);
  if (rows.empty()) return refuse({Fault::Kind::empty});
  const std::string limit = std::to_string(longest_side);
  if (rows.size() > longest_side) return refuse({Fault::Kind::too_large, TilePos{0, longest_side}, limit});
  const Row& usual = usual_row(rows);
  const auto width = static_cast<int>(usual.cells.size());
  if (width > longest_side) return refuse({Fault::Kind::too_large, TilePos{longest_side, 0}, limit});

  Grid<Tile> tiles(width, static_cast<int>(rows.size()));
  std::vector<Fault> faults;
  for (int y = 0; y < tiles.height(); ++y) {
    const Cells cells = with_empty_cells(rows[y], usual);
    const int shared = std::min(width, static_cast<int>(cells.size()));
    for (int x = 0; x < shared; ++x) {
      const int number = number_in(cells[x]).value_or(-1);
      if (number >= 0 && number < tile_kinds) {
        tiles[{x, y}] = static_cast<Tile>(number);
      } else if (cells[x].empty()) {
        faults.push_back({Fault::Kind::empty_cell, TilePos{x, y}});
      } else {
        const std::string written(cells[x].substr(0, longest_quote));
        faults.push_back({Fault::Kind::unknown_number, TilePos{x, y}, written});
      }
    }
    if (std::ssize(cells) != width)
      faults.push_back({Fault::Kind::ragged_row, TilePos{shared, y}, std::to_string(width)});
  }
  MapSettings settings;
  for (const std::string_view line : setting_lines) {
    if (!read_setting(line, settings))
      faults.push_back({Fault::Kind::bad_setting, {}, std::string(shortened(line))});
  }
  if (faults.empty()) return Map(std::string(title), std::move(tiles), std::move(settings));
  faults.resize(std::min(faults.size(), most_faults));
  return std::unexpected(std::move(faults));
}

std::string write_map(const Map& map) {
  std::string text = map.title().empty() ? "" : "# " + map.title() + "\n";
  for (const TilePos tile : map.tiles().bounds()) {
    text += std::to_string(static_cast<int>(map.tiles()[tile]));
    text += tile.x + 1 == map.tiles().width() ? '\n' : ' ';
  }
  const auto& [land, coins, waves] = map.settings();
  if (land != Land::summer) text += "land: " + std::string(land_names[index(land)]) + "\n";
  if (coins > 0) text += "coins: " + std::to_string(coins) + "\n";
  for (const WrittenWave& wave : waves) text += "wave: " + write_wave(wave) + "\n";
  return text;
}

}  // namespace parlor::towers
