#include "towers/shared/wave_text.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

#include "towers/shared/routes.hpp"

namespace parlor::towers {

namespace {

class WaveWords {
 public:
  explicit WaveWords(std::string_view text) : rest_(text) { skip_separators(); }

  [[nodiscard]] std::string_view rest() const { return rest_; }
  [[nodiscard]] std::string_view peek() const { return rest_.substr(0, rest_.find_first_of(separators)); }

  std::string_view word() {
    const std::string_view found = peek();
    rest_.remove_prefix(found.size());
    skip_separators();
    return found;
  }

  std::optional<int> number() {
    const std::string_view digits = word();
    int value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error == std::errc::invalid_argument || end != digits.data() + digits.size()) return std::nullopt;
    return error == std::errc{} ? value : std::numeric_limits<int>::max();
  }

 private:
  static constexpr std::string_view separators = " \t\r\n,;\"";

  void skip_separators() { rest_.remove_prefix(std::min(rest_.find_first_not_of(separators), rest_.size())); }

  std::string_view rest_;
};

std::expected<WrittenGroup, WaveFault::Kind> read_written_group(WaveWords& words) {
  const auto count = words.number();
  WrittenGroup group{.enemy = std::string(words.word())};
  const auto gap = words.word() == "every" ? words.number() : std::nullopt;
  if (!count || !gap) return std::unexpected(WaveFault::Kind::bad_group);
  if (words.peek() == "from") {
    words.word();
    const int entrance = words.number().value_or(0);
    if (entrance < 1 || entrance > static_cast<int>(most_routes))
      return std::unexpected(WaveFault::Kind::bad_group);
    group.entrance = entrance - 1;
  }
  if (*count < 1 || *count > largest_group || *gap < 1 || *gap > longest_wait)
    return std::unexpected(WaveFault::Kind::bad_group_size);
  group.count = *count;
  group.gap = *gap;
  return group;
}

}  // namespace

std::string in_lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::expected<WrittenWave, WaveFault> read_wave(std::string_view text) {
  const std::string lower = in_lower_case(text);
  WrittenWave wave;
  for (WaveWords words(lower); !words.rest().empty() && wave.size() <= most_groups;) {
    const std::string_view written = words.rest().substr(0, words.rest().find(','));
    auto group = read_written_group(words);
    if (!group) return std::unexpected(WaveFault{group.error(), std::string(written)});
    wave.push_back(std::move(*group));
  }
  if (wave.empty() || wave.size() > most_groups)
    return std::unexpected(WaveFault{WaveFault::Kind::bad_wave_size});
  return wave;
}

std::string write_wave(const WrittenWave& wave) {
  std::string text;
  for (const WrittenGroup& group : wave) {
    if (!text.empty()) text += ", ";
    text += std::to_string(group.count) + " " + group.enemy + " every " + std::to_string(group.gap);
    if (group.entrance) text += " from " + std::to_string(*group.entrance + 1);
  }
  return text;
}

}  // namespace parlor::towers
