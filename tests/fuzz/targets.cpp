// The targets that are the same for every game. The first byte of an input says which game it is for.

#include "fuzz/targets.hpp"

#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "cli/games.hpp"
#include "client/client.hpp"
#include "core/random.hpp"
#include "core/segment.hpp"
#include "engine/local_services.hpp"
#include "store/replay_file.hpp"

namespace parlor::fuzz {

namespace {

constexpr int seed_steps = 40;

const Games& fuzzed_games() {
  static const Games all = all_games();
  return all;
}

std::unique_ptr<Match> small_match(const Game& game, Services& services) {
  OptionValues least;
  for (const OptionSpec& spec : game.options()) {
    if (spec.choices.empty()) least[spec.key] = std::to_string(spec.min);
  }
  return game.start({.options = Options::parse(game.options(), least).value(), .seed = 1}, services).value();
}

/// A match with somebody connected.
struct Sitting {
  explicit Sitting(const Game& game) : match(small_match(game, services)) {
    seat = match->join({.name = "Somebody", .leads = true}).value();
    services.deliver();
    match->connect(seat);
  }

  /// Returns the views that follow.
  std::vector<Buffer> step() {
    services.deliver();
    if (match->next_step()) match->step();
    std::vector<Buffer> views;
    for (Buffer view; match->write_view(seat, view); view.clear()) views.push_back(view);
    return views;
  }

  LocalServices services;
  std::unique_ptr<Match> match;
  Seat seat{};
};

/// Each game's seed is its number and what `write` appends, if that is anything.
Target for_each_game(std::string_view name, bool (*feed)(const Game&, Bytes),
                     void (*write)(const Game&, Buffer&)) {
  const auto feed_one = [feed](Bytes input) {
    return !input.empty() && feed(*fuzzed_games()[input[0] % fuzzed_games().size()], input.subspan(1));
  };
  const auto seeds = [write] {
    std::vector<Buffer> all;
    for (std::uint8_t number = 0; const auto& game : fuzzed_games()) {
      Buffer seed{number++};
      write(*game, seed);
      if (seed.size() > 1) all.push_back(seed);
    }
    return all;
  };
  return {name, feed_one, seeds};
}

bool play_inputs(const Game& game, Bytes input) {
  Sitting sitting(game);
  bool accepted = false;
  sitting.step();
  for (const Buffer& message : split_messages(input)) {
    accepted = sitting.match->input(sitting.seat, message) || accepted;
    sitting.step();
  }
  return accepted;
}

/// Whatever noise the match takes.
void write_inputs(const Game& game, Buffer& out) {
  Sitting sitting(game);
  Random random(1);
  for (int tries = 0, found = 0; tries < 50'000 && found < seed_steps; ++tries) {
    Buffer noise(random.below(16));
    for (std::uint8_t& byte : noise) byte = static_cast<std::uint8_t>(random.next() >> random.below(64));
    if (!sitting.match->input(sitting.seat, noise)) continue;
    append_message(out, noise);
    ++found;
  }
}

struct Viewer {
  bool (*show_views)(Messages) = nullptr;
  bool (*show_segment)(Bytes) = nullptr;
};

/// The roguelike's page has no C++: it reads its FlatBuffers through generated code.
Viewer page_of(const Game& game) {
  const std::map<std::string_view, Viewer> pages{{"royale", {show_royale_views, show_royale_segment}},
                                                 {"calabash", {show_calabash_views, show_calabash_segment}},
                                                 {"towers", {show_towers_views, show_towers_segment}},
                                                 {"voxel", {show_voxel_views}}};
  return pages.contains(game.id()) ? pages.at(game.id()) : Viewer{};
}

bool show_views(const Game& game, Bytes input) {
  const auto show = page_of(game).show_views;
  return show != nullptr && show(split_messages(input));
}

void write_views(const Game& game, Buffer& out) {
  if (page_of(game).show_views == nullptr) return;
  Sitting sitting(game);
  for (int step = 0; step < seed_steps; ++step) {
    for (const Buffer& view : sitting.step()) append_message(out, view);
  }
}

/// The first that bots play.
Segment first_segment(const Game& game) {
  LocalServices services;
  const auto match = small_match(game, services);
  Segmenter segmenter(match->recorder());
  services.deliver();
  for (int step = 0; step < seed_steps && match->next_step(); ++step) {
    if (auto segment = segmenter.follow()) return *segment;
    match->step();
  }
  return segmenter.finish().value();
}

bool show_segment(const Game& game, Bytes input) {
  const auto show = page_of(game).show_segment;
  // A copy is aligned as a page's would be.
  return show != nullptr && show(Buffer(input.begin(), input.end()));
}

void write_segment(const Game& game, Buffer& out) {
  if (page_of(game).show_segment == nullptr) return;
  std::ranges::copy(first_segment(game).records, std::back_inserter(out));
}

bool read_replay(Bytes input) {
  std::istringstream file{std::string(text_of(input))};
  const auto index = read_replay_index(file, CheckDepth::headings);
  if (!index) return false;
  for (const auto& segment : index->segments) std::ignore = read_replay_segment(file, segment);
  return inspect_file(replay_file_kind(fuzzed_games()), text_of(input)).has_value();
}

std::vector<Buffer> replay_seeds() {
  const Segment segment = first_segment(*find_game(fuzzed_games(), "royale"));
  Buffer file =
      replay_opening({.game = "royale", .codec = 2, .ticks_per_second = 60, .options = {{"mode", "solo"}}});
  for (const Buffer& part : {replay_segment(segment), replay_ending(Outcome{seed_steps, "Somebody"})})
    file.insert(file.end(), part.begin(), part.end());
  return {file};
}

}  // namespace

void append_message(Buffer& input, Bytes message) {
  for (const unsigned shift : {0U, 8U, 16U})
    input.push_back(static_cast<std::uint8_t>(message.size() >> shift));
  input.insert(input.end(), message.begin(), message.end());
}

std::vector<Buffer> split_messages(Bytes input) {
  constexpr std::size_t most_messages = 200;
  std::vector<Buffer> messages;
  while (input.size() >= 3 && messages.size() < most_messages) {
    const std::size_t size = input[0] + 256 * (input[1] + 256 * input[2]);
    const Bytes message = input.subspan(3, std::min(size, input.size() - 3));
    messages.emplace_back(message.begin(), message.end());
    input = input.subspan(3 + message.size());
  }
  return messages;
}

bool feed_views(Client& client, Messages views) {
  Millis now{};
  for (const Buffer& view : views) {
    now += Millis(33);
    const Client::Received received = client.receive(view, now);
    if (received == Client::Received::malformed) return false;
    if (received == Client::Received::match_info) client.match_info();
    client.frame(now);
  }
  return !views.empty();
}

bool feed_segment(Client& client, Bytes segment, int codec) {
  if (!client.open_segment(segment, codec)) return false;
  client.match_info();
  const std::vector<Record> records = split_segment(segment).value();
  return std::ranges::none_of(
      records, [&](const Record& record) { return client.replay_frame(record.tick - 0.5, false).empty(); });
}

const std::vector<Target>& targets() {
  static const std::vector<Target> all{shell_target(),
                                       for_each_game("inputs", play_inputs, write_inputs),
                                       for_each_game("views", show_views, write_views),
                                       for_each_game("segments", show_segment, write_segment),
                                       {"replay", read_replay, replay_seeds},
                                       tiled_target(),
                                       tower_map_target(),
                                       jbt_target(),
                                       world_target(),
                                       schematic_target()};
  return all;
}

}  // namespace parlor::fuzz
