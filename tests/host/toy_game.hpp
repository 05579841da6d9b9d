#pragma once

#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <utility>

#include "engine/errors.hpp"
#include "engine/game.hpp"
#include "engine/world_file.hpp"

namespace parlor {

/// What the host has done to the latest match of a `ToyGame`, and how that match should behave.
struct ToyLog {
  int matches = 0;
  int steps = 0;
  std::vector<Entrant> entrants;
  std::map<Seat, std::string> presence;
  std::vector<std::pair<Seat, Buffer>> inputs;
  Duration latency{};
  Services* services = nullptr;
  WorldFileAccess* world_file = nullptr;

  std::optional<Duration> pace = std::chrono::milliseconds(100);
  std::map<Seat, Standing> standings;
  std::optional<Outcome> outcome;
  std::optional<int> all_on_team;
  int watchers = 0;
  bool has_world_file = false;  ///< Of the kind "diary".
  Buffer document;
  std::function<void()> on_step;
  bool shut_down = false;
  bool unsaved = false;
  bool failing = false;  ///< Its last save failed.
  bool may_grow = true;
  bool admits = true;  ///< Whether players can join. Watchers always can.
  bool throws = false;
  bool slow_steps = false;
};

/// Ann beats Bob at tick 50.
class ToyRecorder final : public Recorder {
 public:
  explicit ToyRecorder(const ToyLog& log) : log_(log) {}

  [[nodiscard]] int ticks_per_second() const override { return 10; }
  [[nodiscard]] std::optional<int> due() const override { return log_.steps; }
  void write_keyframe(Buffer& out) override {
    std::ranges::copy(bytes_of("keyframe"), std::back_inserter(out));
  }
  void write_change(Buffer& out, std::vector<Mark>& marks) override {
    out.push_back(1);
    if (log_.steps == 50) marks.push_back({log_.steps, "bob", "ann"});
  }

 private:
  const ToyLog& log_;
};

/// A seat's view is its number and the count of steps and inputs. An input that starts with 255 is malformed.
class ToyMatch final : public Match, public WorldFileWriter {
 public:
  explicit ToyMatch(ToyLog& log) : log_(log) {}

  std::optional<Seat> join(const Entrant& entrant) override {
    if (!log_.admits && entrant.role == Role::player) return std::nullopt;
    log_.entrants.push_back(entrant);
    return static_cast<Seat>(log_.entrants.size() - 1);
  }
  void connect(Seat seat) override {
    log_.presence[seat] = "connected";
    shown_.erase(seat);
  }
  void disconnect(Seat seat) override { log_.presence[seat] = "disconnected"; }
  void leave(Seat seat) override { log_.presence[seat] = "left"; }
  bool input(Seat seat, Bytes message) override {
    if (log_.throws) throw std::logic_error("a fault in the game");
    if (message.empty() || message[0] == 255) return false;
    log_.inputs.emplace_back(seat, Buffer(message.begin(), message.end()));
    return true;
  }
  void note_latency(Seat /*seat*/, Duration round_trip) override { log_.latency = round_trip; }
  [[nodiscard]] WorldFileWriter* world_file_writer() override { return this; }
  [[nodiscard]] bool has_unsaved_work() const override { return log_.unsaved; }
  [[nodiscard]] bool cannot_save() const override { return log_.failing; }
  void allow_growth(bool allowed) override { log_.may_grow = allowed; }
  void shut_down() override { log_.shut_down = true; }
  void step() override {
    if (log_.throws) throw std::logic_error("a fault in the game");
    ++log_.steps;
    if (log_.on_step) log_.on_step();
  }
  [[nodiscard]] std::optional<Duration> next_step() const override { return log_.pace; }
  bool write_view(Seat seat, Buffer& out) override {
    const std::uint64_t state = state_hash();
    if (shown_.contains(seat) && shown_[seat] == state) return false;
    shown_[seat] = state;
    out = {static_cast<std::uint8_t>(seat), static_cast<std::uint8_t>(state)};
    return true;
  }
  [[nodiscard]] int team_of(Seat seat) const override {
    return log_.all_on_team.value_or(log_.entrants[std::to_underlying(seat)].team);
  }
  [[nodiscard]] bool is_playing(Seat seat) const override { return !log_.standings.contains(seat); }
  [[nodiscard]] bool is_bot(Seat /*seat*/) const override { return false; }
  [[nodiscard]] Standing standing(Seat seat) const override {
    return is_playing(seat) ? Standing{} : log_.standings.at(seat);
  }
  [[nodiscard]] std::optional<Outcome> outcome() const override { return log_.outcome; }
  [[nodiscard]] std::unique_ptr<Recorder> recorder() override { return std::make_unique<ToyRecorder>(log_); }
  [[nodiscard]] std::uint64_t state_hash() const override { return log_.steps + log_.inputs.size(); }

 private:
  ToyLog& log_;
  std::map<Seat, std::uint64_t> shown_;
};

class ToyGame final : public Game, public WorldFileFormat {
 public:
  explicit ToyGame(ToyLog& log) : log_(log) {}

  [[nodiscard]] std::string_view id() const override { return "toy"; }
  [[nodiscard]] std::string_view title() const override { return "Toy"; }
  [[nodiscard]] bool has_slow_steps() const override { return log_.slow_steps; }
  [[nodiscard]] int replay_codec() const override { return 1; }
  [[nodiscard]] std::vector<FileKind> file_kinds() const override {
    const auto title = [](std::string_view text) -> std::expected<nlohmann::json, Errors> {
      if (text.empty() || text.starts_with('?')) return std::unexpected(Errors{errors::unreadable()});
      return nlohmann::json{{"name", text}};
    };
    const auto create = [](const nlohmann::json& params) {
      const std::string name = params.value("name", "First");
      return Buffer(name.begin(), name.end());
    };
    const auto shout = [](const std::filesystem::path& /*file*/, const std::string& name,
                          const std::filesystem::path& to) {
      std::ofstream(to) << name << "!";
      return Expected<void>();
    };
    const auto update_size = [](const std::filesystem::path& file) {
      return nlohmann::json{{"size", file_size(file)}};
    };
    return {{"note", {".txt"}, 1024, title},
            {.name = "diary",
             .extensions = {".diary"},
             .max_bytes = 1U << 24U,
             .inspect = title,
             .inspect_at = update_size,
             .create = create,
             .exports = {{"diary", shout}}}};
  }
  [[nodiscard]] const WorldFileFormat* world_file_format() const override {
    return log_.has_world_file ? this : nullptr;
  }
  [[nodiscard]] std::string_view world_file_kind() const override { return "diary"; }
  [[nodiscard]] std::vector<OptionSpec> options() const override {
    return {{.key = "pairs", .fallback = "2", .min = 1, .max = 9}};
  }
  [[nodiscard]] Seating seating(const Options& options) const override {
    return {2 * static_cast<int>(*options.number("pairs")), 2, log_.watchers};
  }
  [[nodiscard]] Expected<std::unique_ptr<Match>> start(const MatchSetup& setup,
                                                       Services& services) const override {
    log_ = {.matches = log_.matches + 1,
            .services = &services,
            .world_file = setup.world_file,
            .pace = log_.pace,
            .watchers = log_.watchers,
            .has_world_file = log_.has_world_file,
            .document = setup.document ? *setup.document : Buffer{}};
    return std::make_unique<ToyMatch>(log_);
  }
  [[nodiscard]] GameOrErrors with_rules(const RulesFile& /*file*/) const override {
    return std::unexpected(Errors{errors::foreign("a toy has no rules")});
  }

 private:
  ToyLog& log_;
};

}  // namespace parlor
