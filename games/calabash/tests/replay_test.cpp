#include <fstream>

#include "calabash/client/frame.hpp"
#include "calabash/client/playback.hpp"
#include "calabash/tests/staging.hpp"
#include "core/segment.hpp"
#include "engine/segmenter.hpp"
#include "store/replay_file.hpp"

namespace parlor::calabash {
namespace {

/// A short duel of bots, with its recording and the truth at each tick.
struct Recorded {
  Recorded() {
    CalabashMatch duel(heroes(), evenly, 4);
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

const Scene& scene_of(const Showing& showing) { return showing.scene; }

TEST(DuelReplay, SeekingToATickGivesTheSameStateAsPlayingToIt) {
  ASSERT_GT(recorded().segments.size(), 2U);
  Playback playing;
  Playback seeking;
  for (const Segment& segment : recorded().segments) {
    ASSERT_TRUE(playing.open(segment.records));
    ASSERT_TRUE(seeking.open(segment.records));
    for (int tick = segment.first_tick; tick <= segment.last_tick; ++tick) {
      const Change& truth = recorded().truth.at(tick);
      const Showing played = playing.show(static_cast<float>(tick), false);
      ASSERT_EQ(scene_of(played), truth.scene);
      if (tick > segment.first_tick) ASSERT_EQ(played.events, truth.events);

      seeking.show(static_cast<float>(tick % 2 == 0 ? segment.first_tick : segment.last_tick), true);
      const Showing sought = seeking.show(static_cast<float>(tick), true);
      ASSERT_EQ(sought.scene, played.scene);
      ASSERT_TRUE(sought.events.empty());
    }
  }
}

TEST(DuelReplay, MarksEachFallAndShowsEachAtAnySpeed) {
  Playback playback;
  std::vector<std::string> marked;
  std::vector<std::string> shown;
  const auto show = [&](int tick) {
    for (const Event& event : playback.show(static_cast<float>(tick), false).events) {
      if (event.kind == EventKind::fell) shown.push_back(heroes()[event.unit].id);
    }
  };
  for (const Segment& segment : recorded().segments) {
    for (const Mark& mark : segment.marks) marked.push_back(mark.victim);
    ASSERT_TRUE(playback.open(segment.records));
    show(segment.first_tick + 1);
  }
  show(recorded().segments.back().last_tick);
  EXPECT_GE(marked.size(), squad_size);
  EXPECT_EQ(shown, marked);
}

TEST(DuelReplay, NothingIsRecordedBeforeTheFight) {
  CalabashMatch duel(heroes(), evenly, 1);
  const auto recorder = duel.recorder();
  Visitor ada(duel, {.name = "Ada"});
  duel.step();
  EXPECT_FALSE(recorder->due());
  ada.ready(Side::calabash);
  duel.step();
  EXPECT_EQ(recorder->due(), 1);
}

TEST(DuelReplay, ADamagedSegmentIsRefusedOrDrawnButNeverTrusted) {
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
    Playback playback;
    if (!playback.open(damaged)) {
      ++refused;
      continue;
    }
    ++drawn;
    for (const float moment : {0.0F, 1e9F})
      write_frame(playback.show(moment, false), playback.match_info(), builder);
  }
  EXPECT_GT(refused, 0);
  EXPECT_GT(drawn, 0);
}

TEST(DuelReplay, AFileOfCodec1PlaysToItsEnd) {
  std::ifstream file("games/calabash/tests/fixtures/codec-1.replay", std::ios::binary);
  const ReplayIndex replay = read_replay_index(file, CheckDepth::contents).value();
  Playback playback;
  Showing last;
  StateHash hash;
  for (const auto& segment : replay.segments) {
    ASSERT_TRUE(playback.open(read_replay_segment(file, segment).value()));
    last = playback.show(static_cast<float>(segment.last_tick), false);
    for (const UnitId id : all_units) hash.add(last.scene[id].health, last.scene.position(id));
    for (const Event& event : last.events)
      hash.add(event.kind, event.unit, event.by, event.amount, event.zone.to);
  }
  EXPECT_EQ(side_names[index(last.scene.winner.value())], replay.outcome->winner);
  EXPECT_EQ(playback.match_info()[red].id()->str(), "red");
  EXPECT_EQ(hash.value(), 13444343240715718755U) << "it no longer plays as it did when it was written";
}

}  // namespace
}  // namespace parlor::calabash
