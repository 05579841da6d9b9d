#include "dungeon/sim/plan.hpp"

#include "core/mapped.hpp"
#include "core/random.hpp"

namespace parlor::dungeon {

namespace {

constexpr std::uint32_t largest_seed = 999'999'999;

std::vector<std::string> keys_of(const auto& things) {
  return mapped(things, [](const auto& thing) { return thing.key; });
}

}  // namespace

std::vector<OptionSpec> plan_options(const Content& content) {
  const Plan usual;
  const Content& modern = content.under(Ruleset::modern);
  auto themes = keys_of(modern.themes);
  themes.insert(themes.begin(), usual.theme);
  const std::string usual_class = "warrior";
  auto classes = keys_of(modern.extras.classes);
  std::ranges::stable_partition(classes, [&](const std::string& key) { return key == usual_class; });
  return {{.key = "ruleset", .fallback = "modern", .choices = {"modern", "classic"}},
          {.key = "class", .fallback = usual_class, .choices = classes},
          {.key = "heroes", .fallback = "1", .min = 1, .max = most_heroes},
          {.key = "seed", .min = 0, .max = largest_seed},
          {.key = "size", .fallback = usual.size, .choices = keys_of(content.sizes)},
          {.key = "difficulty", .fallback = usual.difficulty, .choices = keys_of(content.difficulties)},
          {.key = "floors", .fallback = "3", .min = 1, .max = most_floors},
          {.key = "theme", .fallback = usual.theme, .choices = themes}};
}

Plan plan_from(const Options& options, std::uint64_t chance) {
  const auto drawn = static_cast<std::int64_t>(Random::stream(chance, "seed").below(largest_seed));
  return {.seed = static_cast<std::uint32_t>(options.number("seed").value_or(drawn)),
          .size = options.word("size"),
          .difficulty = options.word("difficulty"),
          .theme = options.word("theme"),
          .floors = static_cast<int>(options.number("floors").value()),
          .ruleset = options.word("ruleset") == "classic" ? Ruleset::classic : Ruleset::modern,
          .heroes = static_cast<int>(options.number("heroes").value()),
          .first_class = options.word("class")};
}

const Difficulty& difficulty_of(const Plan& plan, const Content& content) {
  return content.difficulties[find_key(content.difficulties, plan.difficulty).value_or(0)];
}

}  // namespace parlor::dungeon
