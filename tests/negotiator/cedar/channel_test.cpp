#include "negotiator/cedar/wire/channel.hpp"

#include <gmock/gmock.h>

#include <random>

#include "negotiator/cedar/net/error.hpp"

namespace parley::cedar {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

const std::string kKey(32, 'k');

Channel channel_with(std::string_view key) {
  Channel channel{"peer"};
  channel.end_handshake(key);
  return channel;
}

void feed(Channel& channel, std::string_view bytes) {
  while (!bytes.empty()) {
    const std::span<char> space = channel.input_space();
    const std::size_t count = bytes.copy(space.data(), space.size());
    channel.add_input(count);
    bytes.remove_prefix(count);
  }
}

std::string message_of(std::string_view text, std::string_view key) {
  Channel sender = channel_with(key);
  sender.put_string(text);
  sender.end_message();
  return sender.output();
}

TEST(Channel, FramesAnIntegerAsEightBigEndianBytes) {
  Channel channel{"peer"};
  channel.put_int(-2);
  channel.end_message();
  EXPECT_EQ(to_hex(channel.output()), "0100000008fffffffffffffffe");
}

TEST(Channel, ValuesSurviveAnySplittingOfTheBytes) {
  std::mt19937 random{1};
  for (const std::string& key : {std::string{}, kKey}) {
    std::vector<std::string> texts;
    Channel sender = channel_with(key);
    for (const std::size_t size : {0, 1, 70'000, 5, 65'536, 200'000}) {
      sender.put_string(texts.emplace_back(size, static_cast<char>('a' + (random() % 26))));
    }
    sender.end_message();

    Channel receiver = channel_with(key);
    std::vector<std::string> received;
    for (std::string_view rest = sender.output(); received.size() < texts.size();) {
      if (const auto text = receiver.take_string()) {
        received.emplace_back(*text);
        continue;
      }
      ASSERT_FALSE(rest.empty());
      const std::string_view piece = rest.substr(0, 1 + (random() % 3000));
      feed(receiver, piece);
      rest.remove_prefix(piece.size());
    }
    EXPECT_EQ(received, texts);
    EXPECT_TRUE(receiver.at_end());
  }
}

TEST(Channel, EncryptionHidesTheTextAndShowsAnyChange) {
  const std::string bytes = message_of("a claim id", kKey);
  EXPECT_THAT(bytes, Not(HasSubstr("claim")));
  for (std::size_t at = 5; at < bytes.size(); ++at) {
    std::string altered = bytes;
    altered[at] ^= 1;
    Channel receiver = channel_with(kKey);
    feed(receiver, altered);
    EXPECT_THAT([&] { (void)receiver.take_string(); }, ThrowsMessage<Error>(HasSubstr("altered"))) << at;
  }
}

TEST(Channel, RefusesWhatIsPastALimitBeforeItArrives) {
  Channel huge{"peer"};
  feed(huge, from_hex("01ffffffff"));
  EXPECT_THAT([&] { (void)huge.take_int(); }, ThrowsMessage<Error>(HasSubstr("limit of 256 MiB")));

  Channel rationed{"peer"};
  rationed.set_read_allowance(20);
  feed(rationed, message_of("more than twenty bytes of text", "").substr(0, 5));
  EXPECT_THAT([&] { (void)rationed.take_int(); }, ThrowsMessage<Error>(HasSubstr("20 bytes")));
}

TEST(Channel, ReadsAPacketOfSeveralMegabytes) {
  const std::string text(0x4fffff, 'x');
  Channel receiver{"peer"};
  feed(receiver, from_hex("0100500000") + text + '\0');
  EXPECT_EQ(receiver.take_line().value_or("").size(), text.size());
}

TEST(Channel, ALinePastTheLimitIsCutOffAndWhatFollowsIsRead) {
  const std::string huge(Channel::kMaxStringBytes + 3'000'000, 'x');
  for (const std::string& key : {std::string{}, kKey}) {
    Channel sender = channel_with(key);
    for (const std::string& text : {huge, std::string{"A = 1"}, huge}) sender.put_string(text);
    sender.end_message();

    Channel receiver = channel_with(key);
    std::string_view rest = sender.output();
    const auto next = [&](auto take) {
      for (;; rest.remove_prefix(std::min<std::size_t>(rest.size(), 50'000))) {
        if (const auto text = (receiver.*take)()) return std::string{*text};
        if (rest.empty()) return std::string{};
        feed(receiver, rest.substr(0, 50'000));
      }
    };
    EXPECT_EQ(next(&Channel::take_line).size(), Channel::kMaxStringBytes);
    EXPECT_EQ(next(&Channel::take_line), "A = 1");
    EXPECT_THAT([&] { next(&Channel::take_string); }, ThrowsMessage<Error>(HasSubstr("limit of 16 MiB")));
  }
}

TEST(Channel, AMessageThatEndsEarlyIsAnError) {
  Channel receiver{"peer"};
  feed(receiver, message_of("abc", ""));
  EXPECT_THAT([&] { (void)receiver.take_int(); }, ThrowsMessage<Error>("peer: a message ends too early"));
}

TEST(Channel, AStringCannotSmuggleInFurtherValues) {
  EXPECT_THROW(message_of(std::string_view{"a\0b", 3}, ""), Error);
}

}  // namespace
}  // namespace parley::cedar
