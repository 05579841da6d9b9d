#include "cli/balance_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/property_tree/detail/xml_parser_utils.hpp>
#include <cmath>
#include <nlohmann/json.hpp>

#include "core/mapped.hpp"

namespace parlor {

namespace {

using nlohmann::json;
using AllSeries = std::span<const Series>;

constexpr std::string_view report_style = R"(
body { margin: 0 auto; padding: 24px 16px; max-width: 980px; background: #1c1614; color: #f6ecdc; font: 16px/1.4 system-ui, sans-serif }
h1, h2, h3, p { margin: 0 0 10px } h3, p, th, figcaption { color: #c9b8a2; font-weight: 400; font-size: 15px }
section { margin-top: 16px; padding: 16px; border-radius: 12px; background: #2a211d }
.pair { display: grid; gap: 20px; grid-template-columns: repeat(auto-fit, minmax(min(300px, 100%), 1fr)) }
figure { margin: 0 } svg { display: block; width: 100%; max-height: 560px } text { fill: #c9b8a2; font-size: 15px }
table { width: 100%; border-collapse: collapse; align-self: start } th { padding: 3px 10px 3px 0; text-align: right; width: 30% }
.bar { display: flex; gap: 6px; align-items: center; font-size: 13px; white-space: nowrap }
.bar i { flex: none; height: 10px; border-radius: 2px; background: currentColor }
.s0 { color: #ffb45e } .s1 { color: #62c9f0 } .s1.bar i { background: none; box-shadow: inset 0 0 0 2px }
polyline { fill: none; stroke: currentColor; stroke-width: 3 } polyline.s1 { stroke-dasharray: 8 5 }
)";

std::string escaped(std::string_view text) {
  return boost::property_tree::xml_parser::encode_char_entities(std::string(text));
}

std::string percent(double share) { return fmt::format("{:.1f}%", 100 * share); }

/// A row for each key of the objects, with a bar for each series. `read` gives a share and its caption.
std::string bar_table(const std::vector<json>& objects, const auto& read) {
  std::map<std::string, double> largest;
  double widest = 0;
  for (const json& object : objects) {
    for (const auto& [key, value] : object.items()) {
      largest[key] = std::max(largest[key], read(value).first);
      widest = std::max(widest, largest[key]);
    }
  }
  std::vector<std::pair<std::string, double>> rows(largest.begin(), largest.end());
  std::ranges::stable_sort(rows, std::greater(), &std::pair<std::string, double>::second);
  std::string table = "<table>";
  for (const auto& [key, share] : rows) {
    table += fmt::format("<tr><th>{}<td>", escaped(key));
    for (std::size_t series = 0; series < objects.size(); ++series) {
      if (!objects[series].contains(key)) continue;
      const auto [part, caption] = read(objects[series][key]);
      table += fmt::format(R"(<div class="bar s{}"><i style="width:{:.1f}%"></i>{}</div>)", series,
                           widest > 0 ? 45 * part / widest : 0, caption);
    }
  }
  return table + "</table>";
}

std::vector<json> each_at(const std::vector<json>& summaries, const std::string& pointer) {
  return mapped(summaries,
                [&](const json& one) { return one.value(json::json_pointer(pointer), json::object()); });
}

std::string wins_section(const std::vector<json>& summaries) {
  const auto read = [](const json& side) {
    const json& interval = side["interval"];
    return std::pair(side["rate"].get<double>(),
                     fmt::format("{} ({:.0f}–{:.0f})", percent(side["rate"]), 100 * interval[0].get<double>(),
                                 100 * interval[1].get<double>()));
  };
  return "<section><h2>Wins</h2><p>With 95% intervals.</p>" +
         bar_table(each_at(summaries, "/win_rates"), read) + "</section>";
}

std::string survival_section(AllSeries all) {
  constexpr int steps = 200;
  constexpr int left = 50;
  constexpr int top = 10;
  constexpr int width = 600;
  constexpr int height = 240;
  constexpr int grid_lines = 4;
  double end = 1;
  for (const Series& series : all)
    end = std::max(end, std::ranges::max(series.runs, {}, &MatchStatistics::length).length);
  const MatchStatistics& first = all.front().runs.front();
  std::string chart = fmt::format(
      R"(<section><h2>Survival</h2><p>The mean share of {}, by {}.</p><svg role="img" aria-label="Survival curves" viewBox="0 0 680 280">)",
      first.survivors, first.time_unit);
  for (int line = 0; line <= grid_lines; ++line) {
    const int y = top + height * line / grid_lines;
    chart += fmt::format(
        R"(<path d="M{} {}h{}" stroke="#4a3c34"/><text x="{}" y="{}" text-anchor="end">{}%</text>)", left, y,
        width, left - 6, y + 5, 100 - 100 * line / grid_lines);
    chart += fmt::format(R"(<text x="{}" y="{}" text-anchor="middle">{:.0f}</text>)",
                         left + width * line / grid_lines, top + height + 22, end * line / grid_lines);
  }
  for (int number = 0; const Series& series : all) {
    chart += fmt::format(R"(<polyline class="s{}" points=")", number++);
    for (int step = 0; const double share : survival_curve(series.runs, end, steps))
      chart += fmt::format("{},{:.1f} ", left + width * step++ / steps, top + height * (1 - share));
    chart += R"("/>)";
  }
  return chart + "</svg></section>";
}

std::string kinds_section(const std::string& name, const json& group, const std::vector<json>& summaries) {
  std::string section = fmt::format(R"(<section><h2>By kind: {}</h2><div class="pair">)", escaped(name));
  for (const auto& [meaning, key] : {std::pair{"kills_are", "kill_share"}, {"uses_are", "use_share"}}) {
    if (group[meaning].get<std::string>().empty()) continue;
    const auto read = [share = key](const json& kind) {
      return std::pair(kind[share].get<double>(), percent(kind[share]));
    };
    section += fmt::format("<div><h3>Share of {}</h3>{}</div>", group[meaning].get<std::string>(),
                           bar_table(each_at(summaries, "/kinds/" + name + "/shares"), read));
  }
  return section + "</div></section>";
}

/// Each row's runs of walls, as one path.
std::string walls_path(const Grid<bool>& walls) {
  std::string path;
  for (const TilePos tile : walls.bounds()) {
    if (!walls[tile] || (tile.x > 0 && walls[{tile.x - 1, tile.y}])) continue;
    int length = 1;
    while (tile.x + length < walls.width() && walls[{tile.x + length, tile.y}]) ++length;
    path += fmt::format("M{} {}h{}v1h-{}z", tile.x, tile.y, length, length);
  }
  return fmt::format(R"(<path d="{}" fill="#55463c"/>)", path);
}

/// Marks are counted in squares, and a circle's area is in proportion to its square's count.
std::string marks_on_map(Runs runs, std::vector<Vec2> MatchStatistics::* marks, float side,
                         const char* look) {
  std::map<std::pair<int, int>, int> counts;
  int most = 0;
  for (const MatchStatistics& run : runs) {
    for (const Vec2 at : run.*marks)
      most = std::max(most, ++counts[{static_cast<int>(at.x / side), static_cast<int>(at.y / side)}]);
  }
  std::string circles;
  for (const auto& [square, count] : counts) {
    circles += fmt::format(R"(<circle cx="{:.2f}" cy="{:.2f}" r="{:.2f}" {}><title>{}</title></circle>)",
                           (square.first + 0.5) * side, (square.second + 0.5) * side,
                           side * std::max(0.12, 0.62 * std::sqrt(1.0 * count / most)), look, count);
  }
  return circles;
}

std::string map_figure(const Series& series, int number) {
  const Grid<bool>& walls = series.runs.front().walls;
  const bool is_one_map =
      std::ranges::all_of(series.runs, [&](const auto& run) { return run.walls == walls; });
  TilePos size{1, 1};
  std::size_t deaths = 0;
  std::size_t leaks = 0;
  for (const MatchStatistics& run : series.runs) {
    size = {std::max(size.x, run.walls.width()), std::max(size.y, run.walls.height())};
    deaths += run.deaths.size();
    leaks += run.leaks.size();
  }
  const int longest = std::max(size.x, size.y);
  const float side = longest < 20 ? 1.0F / 3 : std::ceil(static_cast<float>(longest) / 50);
  return fmt::format(
      R"(<figure><svg class="s{}" role="img" aria-label="Map of deaths" viewBox="0 0 {} {}"><rect width="100%" height="100%" fill="#1c1614"/>{}{}{}</svg><figcaption>{}: {} deaths{}.{}</figcaption></figure>)",
      number, size.x, size.y, is_one_map ? walls_path(walls) : "",
      marks_on_map(series.runs, &MatchStatistics::deaths, side, R"(fill="currentColor" opacity="0.8")"),
      marks_on_map(series.runs, &MatchStatistics::leaks, 1,
                   R"(fill="none" stroke="#ff5d5d" stroke-width="0.1")"),
      escaped(series.name), deaths, leaks > 0 ? fmt::format(", and {} leaks, ringed in red", leaks) : "",
      is_one_map ? "" : " Each seed has another map, so none is drawn.");
}

}  // namespace

std::string balance_report(std::string_view title, std::string_view subtitle, AllSeries all) {
  const auto summaries = mapped(all, [](const Series& series) { return summarize_runs(series.runs); });
  std::string page = fmt::format(
      R"(<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>{0}</title><style>{1}</style><h1>{0}</h1><p>{2}</p>)",
      escaped(title), report_style, escaped(subtitle));
  for (std::size_t number = 0; number < all.size(); ++number) {
    const json& length = summaries[number]["length"];
    page += fmt::format(R"(<div class="bar s{}"><i style="width:24px"></i>{}: a median of {:.0f} {}</div>)",
                        number, escaped(all[number].name), length["median"].get<double>(),
                        length["unit"].get<std::string>());
  }
  page += wins_section(summaries) + survival_section(all);
  for (const auto& [name, group] : summaries.back()["kinds"].items())
    page += kinds_section(name, group, summaries);
  page += R"(<section><h2>Where they died</h2><div class="pair">)";
  for (int number = 0; const Series& series : all) page += map_figure(series, number++);
  return page + "</div></section></html>\n";
}

}  // namespace parlor
