#include "host/matchmaking.hpp"

#include <gmock/gmock.h>

#include <set>

#include "core/mapped.hpp"
#include "core/random.hpp"
#include "host/evening.hpp"

namespace parlor {
namespace {

using testing::ElementsAre;

std::vector<PersonId> first_people(int count) {
  std::vector<PersonId> people;
  for (int id = 1; id <= count; ++id) people.push_back(PersonId{id});
  return people;
}

std::vector<Contestant> in_teams_of(int team_size, int count) {
  return mapped(first_people(count), [&](PersonId person) {
    return Contestant{person, (static_cast<int>(person) - 1) / team_size};
  });
}

/// Such as "1 2 | 3 4".
std::string lineups(const std::vector<Heat>& heats) {
  std::string text;
  for (const Heat& heat : heats) {
    if (!text.empty()) text += "| ";
    for (const Contestant& one : heat) text += std::to_string(std::to_underlying(one.person)) + " ";
  }
  return text.substr(0, text.size() - 1);
}

PersonResult result_of(int person, Standing standing = {}) {
  return {.person = PersonId{person}, .seat = Seat{}, .standing = std::move(standing)};
}
PersonResult win_of(int person) { return result_of(person, {.won = true}); }

TEST(Matchmaking, RivalsMeetTheirNeighboursAndAlliesAreDealtOut) {
  EXPECT_EQ(lineups(split_into_heats(in_teams_of(1, 8), {2}, false)), "1 2 | 3 4 | 5 6 | 7 8");
  EXPECT_EQ(lineups(split_into_heats(in_teams_of(1, 5), {2}, false)), "1 2 | 3 4 | 5");
  EXPECT_EQ(lineups(split_into_heats(in_teams_of(1, 5), {4}, true)), "1 3 5 | 2 4");
  EXPECT_EQ(lineups(split_into_heats(in_teams_of(1, 3), {1}, true)), "1 | 2 | 3");
}

TEST(Matchmaking, TeamsStayTogetherAndAreNumberedWithinTheirMatch) {
  const auto heats = split_into_heats(in_teams_of(2, 8), {4, 2}, false);
  EXPECT_EQ(lineups(heats), "1 2 3 4 | 5 6 7 8");
  EXPECT_THAT(mapped(heats[1], [](Contestant one) { return one.team; }), ElementsAre(0, 0, 1, 1));
  EXPECT_EQ(lineups({first_heat(in_teams_of(2, 7), {4, 2})}), "1 2 3 4");
}

TEST(Matchmaking, ARoundHasAtMostSixteenMatches) {
  const auto heats = split_into_heats(in_teams_of(1, 100), {2}, false);
  EXPECT_EQ(heats.size(), 16U);
  EXPECT_EQ(lineups({heats.back()}), "31 32");
}

TEST(Matchmaking, TheWinnerStaysUnlessNobodyLost) {
  std::vector<PersonId> queue = first_people(4);
  rotate_queue(queue, std::vector{result_of(1), win_of(2)});
  EXPECT_THAT(queue, ElementsAre(PersonId{2}, PersonId{3}, PersonId{4}, PersonId{1}));
  rotate_queue(queue, std::vector{win_of(2)});
  EXPECT_THAT(queue, ElementsAre(PersonId{3}, PersonId{4}, PersonId{1}, PersonId{2}));
}

TEST(Tournament, AKnockoutGivesItsByesToTheBestSeeds) {
  Tournament cup = Tournament::draw(Format::knockout, first_people(6));
  EXPECT_EQ(lineups(cup.heats({2}, false)), "4 5 | 3 6");
  cup.record(std::vector{result_of(4), win_of(5), win_of(3), result_of(6)}, Tournament::Missing::loses);
  EXPECT_EQ(lineups(cup.heats({2}, false)), "1 5 | 2 3");
  EXPECT_EQ(lineups(cup.heats({100}, false)), "1 5 2 3");
  EXPECT_EQ(lineups(cup.heats({4}, true)), "1 | 5 | 2 | 3");
}

TEST(Tournament, AKnockoutsTieOrAMatchCutShortIsPlayedAgain) {
  Tournament cup = Tournament::draw(Format::knockout, first_people(2));
  cup.record(std::vector{win_of(1), win_of(2)}, Tournament::Missing::loses);
  cup.record(std::vector{win_of(1)}, Tournament::Missing::plays_again);
  EXPECT_FALSE(cup.is_over());
  cup.record(std::vector{result_of(2)}, Tournament::Missing::loses);
  EXPECT_THAT(cup.champions(), ElementsAre(PersonId{2}));
}

TEST(Tournament, ANoShowLosesAndTwoLeaveTheirNextOpponentABye) {
  Tournament cup = Tournament::draw(Format::knockout, first_people(4));
  cup.settle_no_shows([](PersonId person) { return person == PersonId{2} || person == PersonId{3}; });
  EXPECT_EQ(lineups(cup.heats({2}, false)), "2 3");
  cup.record(std::vector{result_of(2), win_of(3)}, Tournament::Missing::loses);
  EXPECT_EQ(cup.rounds[1][0].state, Pairing::State::bye);
  EXPECT_THAT(cup.champions(), ElementsAre(PersonId{3}));
}

TEST(Tournament, InARoundRobinEverybodyMeetsEverybodyOnce) {
  for (int count = 2; count <= 16; ++count) {
    Tournament league = Tournament::draw(Format::round_robin, first_people(count));
    std::set<std::set<PersonId>> met;
    while (!league.is_over()) {
      std::vector<PersonResult> results;
      for (const Pairing& pairing : league.due()) {
        EXPECT_TRUE(met.insert({pairing.first, pairing.second}).second);
        for (const PersonId person : {pairing.first, pairing.second})
          results.push_back(result_of(static_cast<int>(person), {.score = std::to_underlying(person)}));
      }
      league.record(results, Tournament::Missing::loses);
    }
    EXPECT_EQ(std::ssize(met), count * (count - 1) / 2);
    EXPECT_THAT(league.champions(), ElementsAre(PersonId{count}));
    EXPECT_EQ(league.table()[0].points(), 2 * (count - 1));
  }
}

TEST(Tournament, EndsWhoeverComesAndWins) {
  Random random(1);
  for (int run = 0; run < 300; ++run) {
    const int count = random.between(2, 16);
    Tournament cup =
        Tournament::draw(run % 2 == 0 ? Format::knockout : Format::round_robin, first_people(count));
    for (int round = 0; !cup.is_over(); ++round) {
      ASSERT_LT(round, count) << run;
      const std::uint64_t absent = random.next() & random.next();
      const auto is_present = [&](PersonId person) {
        return ((absent >> static_cast<unsigned>(person)) & 1U) == 0;
      };
      cup.settle_no_shows(is_present);
      std::vector<PersonResult> results;
      for (const Pairing& pairing : cup.due()) {
        ASSERT_TRUE(is_present(pairing.first) && is_present(pairing.second)) << run;
        results.push_back(win_of(static_cast<int>(random.chance(0.5F) ? pairing.first : pairing.second)));
      }
      cup.record(results, Tournament::Missing::loses);
    }
  }
}

std::vector<int> points_in(const Evening& evening) {
  return mapped(evening.standings(), [](const Evening::Total& total) { return total.points; });
}

TEST(Evening, GivesAPointForFinishingOneForEachPersonBeatenAndTwoForAWin) {
  PersonResult quitter = result_of(4, {.score = 900});
  quitter.stayed = false;
  Evening evening;
  evening.add_round("race", {},
                    std::vector{result_of(1, {.score = 50}), result_of(2, {.won = true, .score = 10}),
                                result_of(3, {.score = 50}), quitter},
                    Evening::Ranking::by_result);
  EXPECT_THAT(points_in(evening), ElementsAre(6, 2, 2, 0));
  EXPECT_THAT(mapped(evening.standings(), [](const Evening::Total& total) { return total.place; }),
              ElementsAre(1, 2, 2, 4));
}

TEST(Evening, ASideThatIsStillInTheGameIsAheadOfThoseThatAreOut) {
  Evening evening;
  evening.add_round("arena", {},
                    std::vector{result_of(1, {.place = 9}), result_of(2), result_of(3, {.place = 4})},
                    Evening::Ranking::by_result);
  EXPECT_THAT(mapped(evening.standings(), [](const Evening::Total& total) { return total.person; }),
              ElementsAre(PersonId{2}, PersonId{3}, PersonId{1}));
}

TEST(Evening, AwardsAddTalliesAndTakeTheBestScoreAndAWorldGivesNoPoints) {
  Evening evening;
  for (const int score : {30, 20}) {
    evening.add_round("world", {},
                      std::vector{result_of(1, {.tallies = {{"placed", 4}, {"dug", 1}}, .score = score}),
                                  result_of(2, {.tallies = {{"placed", 5}, {"dug", 1}}, .score = 29})},
                      Evening::Ranking::none);
  }
  EXPECT_THAT(points_in(evening), ElementsAre(0, 0));
  const auto awards = read_evening(write_evening(evening)).awards();
  ASSERT_EQ(awards.size(), 2U) << "there is no award for what everybody did as much of";
  EXPECT_EQ(std::tuple(awards[0].figure, awards[0].value, awards[0].people[0]),
            std::tuple("placed", 10, PersonId{2}));
  EXPECT_EQ(std::tuple(awards[1].figure, awards[1].value, awards[1].people[0]),
            std::tuple("score", 30, PersonId{1}));
}

}  // namespace
}  // namespace parlor
