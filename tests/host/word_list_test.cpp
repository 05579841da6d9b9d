#include "host/word_list.hpp"

#include <gtest/gtest.h>

namespace parlor {
namespace {

TEST(WordList, MatchesWholeWordsInAnyCaseAndScriptUnlessStarred) {
  const WordList list = WordList::parse("darn\nsilly goose\nheck*\nдурак\n笨蛋\nngốc").value();
  for (const char* text : {"Darn!", "oh_DARN_it", "ｄａｒｎ", "da\u200Brn", "a silly,  goose", "Hecking",
                           "ДУРАК", "你是笨蛋吗", "笨 蛋", "đồ ngo\u0302\u0301c"})
    EXPECT_TRUE(list.forbids(text)) << text;
  for (const char* text : {"darning", "silly", "check", "дураки", "蛋", "ngọc", ""})
    EXPECT_FALSE(list.forbids(text)) << text;
}

TEST(WordList, ReadsTheSameHoweverItWasSaved) {
  for (const char* text : {"darn\nsilly goose", "\uFEFFDARN\r\n\r\n Silly Goose \r\n", "darn\rsilly goose\r",
                           "darn, silly goose", "Word\n\"darn\";\n\"silly goose\";;",
                           "# My list\ndarn\tsilly goose # a bird", "darn，silly goose"}) {
    const WordList list = WordList::parse(text).value();
    EXPECT_TRUE(list.forbids("darn") && list.forbids("silly goose")) << text;
    EXPECT_FALSE(list.forbids("a word on my list, silly bird")) << text;
  }
}

TEST(WordList, NamesWhatIsWrongWithAFile) {
  const auto fault_in = [](const std::string& text) { return WordList::parse(text).error().message.code; };
  EXPECT_EQ(fault_in(std::string("\xFF\xFE"
                                 "d\0a\0",
                                 6)),
            "in_utf16");
  EXPECT_EQ(fault_in("ng\xF4"
                     "c"),
            "not_utf8");
  EXPECT_EQ(fault_in("darn\n*"), "word_without_letters");
  std::string many;
  for (std::size_t count = 0; count <= WordList::max_entries; ++count) many += "a\n";
  EXPECT_EQ(fault_in(many), "too_many_words");
}

}  // namespace
}  // namespace parlor
