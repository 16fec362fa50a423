// Structs, lists, vec3 and the expressions that go with them. Each value is worked out by hand.

#include "support/monsters.h"
#include "testing.h"

namespace gfc::test {
namespace {

std::string printed_after(const std::string& declarations, const std::string& body) {
  return Ran(declarations + "\n" + monster(body), 1).log();
}

TEST(SblData, AStructIsAValueWithDefaults) {
  const std::string types = "struct In { on: bool = true, n: int = 2 }\nstruct Out { a: In, b: [In; 2], f: float = 1 }";
  EXPECT_EQ(printed_after(types, "var x: Out; var y = x; y.b[1].n += 5; print(x.b[1].n, y.b[1], x == y, x.f)"),
            "0:2 In(on = true, n = 7) false 1.0");
  EXPECT_EQ(printed_after(types, "print(In(false) == In(n = 2, on = false), In() != In(n = 3))"), "0:true true");
}

TEST(SblData, AListHoldsAtMostItsCapacity) {
  EXPECT_EQ(printed("var l: [int; ..2]; print(l.push(4), l.push(5), l.push(6), l, len(l), 5 in l, 6 in l)"),
            "true true false [4, 5] 2 true false");
  EXPECT_EQ(printed("var l: [int; ..4] = [1, 2, 3]; l.remove(0); print(l, l == [2, 3]); l.clear(); print(l)"),
            "[2, 3] true|[]");
}

TEST(SblData, AListTrapsPastItsLengthThoughItHasRoom) {
  for (const char* use : {"print(l[1 + id])", "l[1 + id] = 0", "l.remove(1 + id)", "l.remove(id - 1)"})
    EXPECT_EQ(Ran(monster(std::string("var l: [int; ..4] = [1]; ") + use), 1).crowd()[0].status, SBL_TRAPPED) << use;
}

TEST(SblData, ALoopGoesOverTheItemsAsTheyWereWhenItBegan) {
  EXPECT_EQ(Ran(monster("for x in l { l.clear(); print(x); wait 1 }; stop", "var l: [int; ..4] = [7, 8]"), 4).log(),
            "0:7|1:8");
}

TEST(SblData, VectorsOfThree) {
  EXPECT_EQ(printed("let v = vec3(2, 3, 6 + id); print(length(v), dot(v, v), cross(vec3(1, 0, 0), v), (v / 2 - v).z)"),
            "7.0 49.0 [0.0, -6.0, 3.0] -3.0");
  EXPECT_EQ(printed("print(normalize(vec3(0, 0, id - 4)), lerp(vec3(0, 2, 4), vec3(4, 2, 0), 0.25))"),
            "[0.0, 0.0, -1.0] [1.0, 2.0, 3.0]");
}

TEST(SblData, NamedArgumentsAreEvaluatedAsWrittenAndAnIfEvaluatesOneArm) {
  const std::string members =
      "fn tell(n: int) -> int { print(n); return n }\nfn f(a: int, b: int = 5, c: int = 6) { print(a, b, c) }";
  EXPECT_EQ(printed("f(c = tell(1), a = tell(2))", members), "1|2|2 5 1");
  EXPECT_EQ(printed("print(if id == 1 { tell(1) } else if id == 0 { tell(2) } else { 0.5 })", members), "2|2.0");
}

TEST(SblData, AnArmListsValuesAndAnEnumIndexesAnArray) {
  EXPECT_EQ(
      printed_after("enum E { a, b, c }", "let t = [4, 5, 6]; match E.c { E.a, E.c => print(t[E.c]); _ => print(0) }"),
      "0:6");
}

}  // namespace
}  // namespace gfc::test
