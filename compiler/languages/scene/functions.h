#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

/// The Sheep functions that a condition can call. Checking, completion and the manual's reference work from this table.
namespace gfc::scene {

/// What a function returns. The first three are ints.
enum class Answer { zero_or_one, count, any, real, text };

/// How the results of a function's calls are related within one stage.
enum class Calls {
  /// The same call always gives the same result, and says nothing of any other call.
  independent,
  /// Among calls that differ only in the last argument, at most one is true.
  exclusive,
  /// Each call draws a new number between its two arguments.
  random,
};

struct Parameter {
  enum class Type { text, integer, real };

  std::string_view name;
  Type type = Type::text;
};

struct FunctionSchema {
  std::string_view name;
  std::vector<Parameter> parameters;
  Answer answer;
  std::string_view documentation;
  Calls calls = Calls::independent;

  /// `GetTopicCount(noun, topic)`.
  std::string signature() const;
};

/// Every function of G-Engine's Sheep API that returns a value.
std::span<const FunctionSchema> functions();

}  // namespace gfc::scene
