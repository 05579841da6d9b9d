#include "towers/shared/codec.hpp"

#include <algorithm>

#include "towers/shared/field_codec.hpp"
#include "towers/shared/scenario_codec.hpp"
#include "towers/shared/scene_codec.hpp"

namespace parlor::towers {

namespace {

constexpr std::string_view saved_game_signature = "parlor-towers-game";
constexpr std::size_t event_kinds_of_codec_1 = 11;

void code_event(auto& stream, auto& event) {
  using enum Event::Kind;
  stream.below(event.kind, Event::kinds);
  code_rough_point(stream, event.at);
  code_numbers(stream, event.subject, event.amount, event.other);
  if (event.kind == arc || event.kind == struck || event.kind == silenced)
    code_rough_point(stream, event.from);
}

void read_event_of_codec_1(BitReader& reader, Event& event) {
  reader.below(event.kind, event_kinds_of_codec_1);
  code_lengths(reader, event.at.x, event.at.y);
  code_numbers(reader, event.subject, event.amount);
}

void code_viewer(auto& stream, auto& viewer) {
  code_optional(stream, viewer, [&](auto& who) {
    stream.below(who.player, most_players);
    stream.below(who.side, most_sides);
    for (auto& percent : who.upgrades) code_up_to(stream, strongest_upgrade, percent);
  });
}

void code_overview(auto& stream, auto& overview) {
  stream.list(overview.pointers, [&](auto& pointer) {
    stream.below(pointer.player, most_players);
    code_rough_point(stream, pointer.at);
  });
  stream.below(overview.shown_side, most_sides);
  stream.list(overview.sides, [&](auto& side) {
    stream.list(side.names, [&](auto& name) { stream.text(name); });
    code_numbers(stream, side.castle, side.income, side.place);
    stream.below(side.result, 3);
    for (auto* dots : {&side.towers, &side.enemies}) {
      stream.list(*dots, [&](auto& dot) {
        code_rough_point(stream, dot.at);
        code_numbers(stream, dot.kind);
      });
    }
  });
}

enum class Tallied : bool { at_the_end, always };

void write_boards(BitWriter& writer, const Scenario& scenario, std::span<const BoardRef> boards,
                  Tallied tallied) {
  writer.below(boards.size() - 1, most_sides);
  for (const auto& [scene, events] : boards) {
    write_scene(writer, scenario, scene);
    if (writer.flag(tallied == Tallied::always || scene.result != Result::open)) write_tallies(writer, scene);
    writer.number(events.size());
    for (const Event& event : events) code_event(writer, event);
  }
}

void read_boards(BitReader& reader, const Scenario& scenario, Report& report) {
  std::size_t others = 0;
  reader.below(others, most_sides);
  report.boards.resize(others + 1);
  for (auto& [scene, events] : report.boards) {
    read_scene(reader, scenario, scene, codec_version);
    if (bool has_tallies = false; reader.flag(has_tallies)) read_tallies(reader, scene);
    reader.list(events, [&](Event& event) { code_event(reader, event); });
  }
  code_overview(reader, report.overview);
}

void read_board_of_codec_1(BitReader& reader, const Scenario& scenario, Report& report) {
  // Only a live view had a viewer, and none of those is kept.
  if (bool has_viewer = false; report.match_info && reader.flag(has_viewer)) reader.fail();
  Board& board = report.boards.emplace_back();
  read_scene(reader, scenario, board.scene, 1);
  reader.list(board.events, [&](Event& event) { read_event_of_codec_1(reader, event); });
}

}  // namespace

void write_opening(const Scenario& scenario, std::optional<Viewer> viewer, std::span<const BoardRef> boards,
                   const Overview& overview, Buffer& out) {
  BitWriter writer(out);
  writer.flag(true);
  write_scenario(writer, scenario);
  code_viewer(writer, viewer);
  write_boards(writer, scenario, boards, Tallied::always);
  code_overview(writer, overview);
}

void write_update(const Scenario& scenario, std::span<const BoardRef> boards, const Overview& overview,
                  Buffer& out) {
  BitWriter writer(out);
  writer.flag(false);
  write_boards(writer, scenario, boards, Tallied::at_the_end);
  code_overview(writer, overview);
}

std::optional<Report> read_report(Bytes bytes, const Scenario* known, int codec) {
  if (codec < 1 || codec > codec_version) return std::nullopt;
  BitReader reader(bytes);
  Report report;
  if (bool opens = false; reader.flag(opens)) {
    auto scenario = read_scenario(reader, codec);
    if (!scenario) return std::nullopt;
    MatchInfo& match_info = report.match_info.emplace(MatchInfo{.scenario = std::move(*scenario)});
    if (codec > 1) code_viewer(reader, match_info.viewer);
    known = &match_info.scenario;
  }
  if (known == nullptr) return std::nullopt;
  codec == 1 ? read_board_of_codec_1(reader, *known, report) : read_boards(reader, *known, report);
  if (!reader.finished()) return std::nullopt;
  return report;
}

Buffer state_of(const Scenario& scenario, const Scene& scene) {
  Buffer state;
  {
    // The two bits around the scene are those of an update in codec 1, from which Classic's hashes were
    // taken.
    BitWriter writer(state);
    writer.flag(false);
    write_scene(writer, scenario, scene);
    writer.number(0);
  }
  return state;
}

Buffer write_saved_game(const Scenario& scenario, const Scene& scene) {
  Buffer out(saved_game_signature.begin(), saved_game_signature.end());
  out.push_back(codec_version);
  write_opening(scenario, std::nullopt, std::array{BoardRef{scene}}, {}, out);
  return out;
}

std::optional<Report> read_saved_game(Bytes bytes) {
  constexpr std::size_t version_at = saved_game_signature.size();
  if (bytes.size() <= version_at || !text_of(bytes).starts_with(saved_game_signature)) return std::nullopt;
  auto report = read_report(bytes.subspan(version_at + 1), nullptr, bytes[version_at]);
  if (!report || !report->match_info || report->match_info->scenario.mode == Mode::versus)
    return std::nullopt;
  return report;
}

}  // namespace parlor::towers
