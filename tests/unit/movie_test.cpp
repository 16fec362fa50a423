// Each movie here is written to a .keys file and sampled by the runtime's player.

#include <random>

#include <nlohmann/json.hpp>

#include <gfc/movie_player.h>

#include "support/analysed.h"
#include "testing.h"

namespace gfc::test {
namespace {

using runtime::movie::Movie;
using runtime::movie::Player;
using runtime::movie::Sample;
using runtime::movie::Vector;

Movie compiled(const std::string& text) {
  const std::string bytes = Analysed("m.movie", text).output(".keys");
  std::string error;
  return Movie::load(runtime::as_bytes(bytes), error).value();
}

Sample sample_at(const Movie& movie, double time) {
  Player player(movie);
  player.go_to_time(time);
  return player.sample(0);
}

double number_at(const Movie& movie, double time) { return std::get<double>(sample_at(movie, time)); }

TEST(Movie, ConstantHoldsTheLastKey) {
  const Movie movie =
      compiled(R"(time 2 { s "b\t\"" } time 1 { s "a" } stream s { type string interpolator Constant })");
  for (const double time : {0.0, 1.0, 1.999}) EXPECT_EQ(sample_at(movie, time), Sample("a"));
  for (const double time : {2.0, 9.0}) EXPECT_EQ(sample_at(movie, time), Sample("b\t\""));
  EXPECT_EQ(movie.fps, 25);
  EXPECT_EQ(movie.length, 2);
}

TEST(Movie, LinearJoinsKeysAndACutJumps) {
  const Movie movie = compiled(
      "stream v { type vector interpolator Linear } time 1 { v (0, 4, -8) } time 3 { v (4, 4, 0) } time 5 { v (9, 9, "
      "9) { cut 1 } }");
  EXPECT_EQ(sample_at(movie, 0), Sample(Vector{0, 4, -8}));
  EXPECT_EQ(sample_at(movie, 1.5), Sample(Vector{1, 4, -6}));
  EXPECT_EQ(sample_at(movie, 4.9), Sample(Vector{4, 4, 0}));
  EXPECT_EQ(sample_at(movie, 5), Sample(Vector{9, 9, 9}));
}

TEST(Movie, TcbTakesEachSidesOwnParameters) {
  const auto midpoint = [](const std::string& of_stream, const std::string& of_key) {
    return number_at(compiled(formatted("stream z {{ type double interpolator TCB {{ {} }} }} time 0 {{ z 0 }} time 1 "
                                        "{{ z 8 {{ {} }} }} time 3 {{ z 0 }}",
                                        of_stream, of_key)),
                     2);
  };
  // Halfway along a segment of 2 s, the value is the mean of its ends, 4, plus (out - in) / 4.
  // The last key's `in` is (1 - t)(-16 / 4). The middle key's `out` is (1 - t)((1 + c)(1 + b) 8 - (1 - c)(1 - b) 8)
  // / 3.
  EXPECT_DOUBLE_EQ(midpoint("", ""), 5);
  EXPECT_DOUBLE_EQ(midpoint("", "bias 0.75"), 6);
  EXPECT_DOUBLE_EQ(midpoint("", "bias_in 0.75"), 5);
  EXPECT_DOUBLE_EQ(midpoint("", "continuity_out -0.75 continuity 1"), 4);
  EXPECT_DOUBLE_EQ(midpoint("tension_in 0.5 tension 1", "bias 0.75"), 4.5);
  EXPECT_DOUBLE_EQ(midpoint("tension_out 1", "bias 0.75 tension 0.5"), 5.5);
}

TEST(Movie, ACutEndsBothTcbCurves) {
  const Movie movie = compiled(
      "stream z { type double interpolator TCB } time 0 { z 0 } time 1 { z 2 } time 2 { z 50 { cut 1 } } time 4 { z 54 "
      "}");
  // A curve of two end keys is a straight line.
  EXPECT_DOUBLE_EQ(number_at(movie, 0.25), 0.5);
  EXPECT_DOUBLE_EQ(number_at(movie, 1.9), 2);
  EXPECT_DOUBLE_EQ(number_at(movie, 2.5), 51);
}

TEST(Movie, TcbMatchesVtk) {
  if (!exists(samples())) GTEST_SKIP();
  const auto cases = nlohmann::json::parse(read_file(samples() / "movie/vtk-tcb.json"))["cases"];
  ASSERT_FALSE(cases.empty());
  for (const auto& vtk : cases) {
    std::string text = formatted("stream z {{ type double interpolator TCB {{ tension {} continuity {} bias {} }} }}",
                                 vtk["tension"].dump(), vtk["continuity"].dump(), vtk["bias"].dump());
    for (std::size_t i = 0; i < vtk["times"].size(); ++i)
      text += formatted(" time {} {{ z {} }}", vtk["times"][i].dump(), vtk["values"][i].dump());
    const Movie movie = compiled(text);
    for (std::size_t i = 0; i < vtk["at"].size(); ++i)
      EXPECT_NEAR(number_at(movie, vtk["at"][i]), vtk["expected"][i], 1e-9);
  }
}

TEST(Movie, CommandsFireOnceByTimeAndThenInWrittenOrder) {
  const Movie movie =
      compiled(R"(fps 2 stream a { type string interpolator Command } stream b { type string interpolator Command }
      time 1 { b "3" a "4" } time 0.6 { b "2" } time -1 { a "1" } time 1 { b "5" })");
  Player player(movie);
  std::string fired;
  for (std::uint32_t frame = 0; frame < movie.frame_count(); ++frame) {
    player.go_to_frame(frame);
    for (const auto& command : player.commands()) fired += command.text;
    fired += '|';
  }
  EXPECT_EQ(fired, "1||2345|");
}

/// Times are hundredths and rates are tenths, so whole numbers give the exact answer.
TEST(Movie, RoundingLosesNoFrameAndNoCommand) {
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    const std::uint64_t tenths = std::array{100, 250, 300, 7, 299, 1000}[random() % 6], hundredths = random() % 3000;
    const Movie movie = compiled(
        formatted("fps {0}e-1 length {1}e-2 stream c {{ type string interpolator Command }} time {1}e-2 {{ c \"\" }}",
                  tenths, hundredths));
    const std::uint64_t last = hundredths * tenths / 1000;
    ASSERT_EQ(movie.frame_count(), last + 1) << tenths << ' ' << hundredths;
    Player player(movie);
    player.go_to_frame(static_cast<std::uint32_t>(last));
    EXPECT_EQ(player.commands().size(), hundredths * tenths % 1000 == 0 ? 1U : 0U);
  }
}

TEST(Movie, SeekingAgreesWithPlayingForward) {
  const Movie movie = compiled(read_file(source_root() / "examples/movies/arrival.movie"));
  Player forward(movie), seeking(movie);
  std::mt19937 random(2);
  for (std::uint32_t frame = 0; frame < movie.frame_count(); ++frame) {
    forward.go_to_frame(frame);
    seeking.go_to_frame(static_cast<std::uint32_t>(random() % movie.frame_count()));
    seeking.go_to_time(movie.time_of(frame));
    for (std::size_t stream = 0; stream < movie.streams.size(); ++stream)
      EXPECT_EQ(seeking.sample(stream), forward.sample(stream));
    EXPECT_EQ(seeking.commands().size(), forward.commands().size());
  }
}

}  // namespace
}  // namespace gfc::test
