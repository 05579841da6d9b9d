#include <fstream>

#include "calabash/client/frame.hpp"
#include "calabash/client/replay.hpp"
#include "calabash/tests/staging.hpp"
#include "core/segment.hpp"
#include "engine/segmenter.hpp"
#include "store/replay_file.hpp"

namespace parlor::calabash {
namespace {

/// A short duel of bots, with its recording and the truth at each tick.
struct Recorded {
  Recorded() {
    CalabashMatch duel(team_rules(), evenly, 4);
    for (Unit& unit : duel.world().units) unit.health /= 3;
    Segmenter segmenter(duel.recorder());
    for (truth.emplace_back(); duel.next_step();) {
      duel.step();
      truth.push_back({static_cast<const Scene&>(duel.world()), duel.world().events});
      if (auto segment = segmenter.follow()) segments.push_back(std::move(*segment));
    }
    if (auto last = segmenter.finish()) segments.push_back(std::move(*last));
  }

  std::vector<Segment> segments;
  std::vector<Change> truth;
};

const Recorded& recorded() {
  static const Recorded once;
  return once;
}

const Scene& scene_of(const FrameState& state) { return state.scene; }

TEST(CalabashReplay, SeekingToATickGivesTheSameStateAsPlayingToIt) {
  ASSERT_GT(recorded().segments.size(), 2U);
  Replay playing;
  Replay seeking;
  for (const Segment& segment : recorded().segments) {
    ASSERT_TRUE(playing.open(segment.records));
    ASSERT_TRUE(seeking.open(segment.records));
    for (int tick = segment.first_tick; tick <= segment.last_tick; ++tick) {
      const Change& truth = recorded().truth.at(tick);
      const FrameState played = playing.show(tick, false).value();
      ASSERT_EQ(scene_of(played), truth.scene);
      if (tick > segment.first_tick) ASSERT_EQ(played.events, truth.events);

      ASSERT_TRUE(seeking.seek(tick % 2 == 0 ? segment.first_tick : segment.last_tick, true));
      const FrameState sought = seeking.show(tick, true).value();
      ASSERT_EQ(sought.scene, played.scene);
      ASSERT_TRUE(sought.events.empty());
    }
  }
}

TEST(CalabashReplay, MarksEachFallAndShowsEachAtAnySpeed) {
  Replay playback;
  std::vector<std::string> marked;
  std::vector<std::string> shown;
  const auto show = [&](int tick) {
    const FrameState state = playback.show(tick, false).value();
    for (const Event& event : state.events) {
      if (event.kind == EventKind::fell) shown.push_back(heroes()[event.unit].id);
    }
  };
  for (const Segment& segment : recorded().segments) {
    for (const Mark& mark : segment.marks) marked.push_back(mark.victim);
    ASSERT_TRUE(playback.open(segment.records));
    show(segment.first_tick + 1);
    show(segment.last_tick);
  }
  EXPECT_GE(marked.size(), squad_size);
  EXPECT_EQ(shown, marked);
}

TEST(CalabashReplay, NothingIsRecordedBeforeTheFight) {
  CalabashMatch duel(heroes(), evenly, 1);
  const auto recorder = duel.recorder();
  Visitor ada(duel, {.name = "Ada"});
  duel.step();
  EXPECT_FALSE(recorder->due());
  ada.ready(Side::calabash);
  duel.step();
  EXPECT_EQ(recorder->due(), 1);
}

TEST(CalabashReplay, ADamagedSegmentIsRefusedOrDrawnButNeverTrusted) {
  const auto records = split_segment(recorded().segments[1].records).value();
  Buffer sound;
  for (const Record& record : std::span(records).first(20)) append_record(sound, record);
  Random random(1);
  flatbuffers::FlatBufferBuilder builder;
  int refused = 0;
  int drawn = 0;
  for (int round = 0; round < 500; ++round) {
    Buffer damaged = sound;
    damaged[random.below(damaged.size())] ^= static_cast<std::uint8_t>(random.between(1, 255));
    Replay playback;
    if (!playback.open(damaged) || !playback.seek(1e9, true)) {
      ++refused;
      continue;
    }
    ++drawn;
    for (const float moment : {0.0F, 1e9F})
      write_frame(playback.show(moment, false).value(), playback.match_info(), builder);
  }
  EXPECT_GT(refused, 0);
  EXPECT_GT(drawn, 0);
}

/// Plays a stored file to its end, and hashes what it shows.
std::uint64_t hash_of_fixture(int version) {
  std::ifstream file("games/calabash/tests/fixtures/codec-" + std::to_string(version) + ".replay",
                     std::ios::binary);
  const ReplayIndex replay = read_replay_index(file, CheckDepth::contents).value();
  Replay playback;
  playback.version = version;
  FrameState last;
  StateHash hash;
  for (const auto& segment : replay.segments) {
    EXPECT_TRUE(playback.open(read_replay_segment(file, segment).value()));
    last = playback.show(segment.last_tick, false).value();
    for (const UnitId id : all_units) hash.add(last.scene[id].health, last.scene.position(id));
    for (const Event& event : last.events)
      hash.add(event.kind, event.unit, event.by, event.amount, event.zone.to);
    if (version > 1)
      hash.add(last.scene.objective.at,
               static_cast<int>(std::ranges::count(last.scene.terrain.tiles, Tile::crate)));
  }
  EXPECT_EQ(side_names[index(last.scene.winner.value())], replay.outcome->winner);
  EXPECT_EQ(playback.match_info()[red].id()->str(), "red");
  return hash.value();
}

TEST(CalabashReplay, AFileOfEachCodecPlaysAsItDidWhenItWasWritten) {
  EXPECT_EQ(hash_of_fixture(1), 13444343240715718755U);
  EXPECT_EQ(hash_of_fixture(2), 14597308653978609066U);
}

}  // namespace
}  // namespace parlor::calabash
