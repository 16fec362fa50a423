// The reports that CI services read. Each is decoded as its consumer's documents say.

#include <set>

#include "report/formats.h"
#include "testing.h"

namespace gfc::test {
namespace {

constexpr const char* awkward_path = "a b, é #1 100%/x:y&<z>.sif";

class Reports : public ::testing::Test, public Scratch {
 protected:
  /// A report of one warning with any message at all, on the `b` of a file's second line.
  Report with_message(std::string message) const {
    return {{{&codes::unknown_code, Severity::warning, {&file_, 4, 5}, std::move(message)}}, 1};
  }

  Json report_of(const char* format) const { return Json::parse(gfc({"check", "--format", format}).out); }

  std::set<std::string> fingerprints() const {
    std::set<std::string> found;
    for (const Json& finding : report_of("gitlab")) found.insert(finding["fingerprint"].get<std::string>());
    return found;
  }

  std::string xpath(const std::string& expression) const {
    const Finished run = shell(formatted("xmllint --xpath 'string({})' report.xml", expression));
    EXPECT_EQ(run.err, "");
    return run.out.substr(0, run.out.size() - (run.out.ends_with('\n') ? 1 : 0));
  }

 private:
  SourceFile file_{"/a b,é:%.sif", "a\né b\n"};
};

TEST_F(Reports, GithubEscapesWhatTheRunnerDecodes) {
  EXPECT_EQ(github_report(with_message("50% <a> ]]>\r\n::error::x \x1B")),
            "::warning file=/a b%2Cé%3A%25.sif,line=2,endLine=2,col=2,endColumn=3,title=gfc/unknown-code::"
            "/a b,é:%25.sif:2:2: 50%25 <a> ]]>%0D%0A::error::x ␛ [gfc/unknown-code]\n");
}

TEST_F(Reports, GithubGivesColumnsOnlyWithinOneLine) {
  write("a.sbl", "const a: int = (1.5 +\n  2)\n");
  EXPECT_THAT(gfc({"check", "--format", "github"}).out,
              ::testing::StartsWith("::error file=a.sbl,line=1,endLine=2,title=sbl/wrong-type::a.sbl:1:"));
}

TEST_F(Reports, SarifKeepsBracesAndLinksAsText) {
  const auto text_of = [&](const char* message) {
    return Json::parse(sarif_report(with_message(message)))["runs"][0]["results"][0]["message"]["text"];
  };
  EXPECT_EQ(text_of("{0} [A] \\ <&\n\x01"), "{{0}} [A] \\ <&\n\x01");
  EXPECT_EQ(text_of("\\[a](1)"), "\\\\\\[a\\](1)");
}

TEST_F(Reports, SarifPutsANoteOnABuiltInSourceInTheMessage) {
  write("a.sbl", "use arena\nmonster Troll {\n  var health = 9\n  start state idle { wait health }\n}\n");
  const Json result = report_of("sarif")["runs"][0]["results"][0];
  EXPECT_FALSE(result.contains("relatedLocations"));
  EXPECT_THAT(result["message"]["text"].get<std::string>(), HasSubstr("\narena.sbl:"));
}

TEST_F(Reports, SarifKeepsToGithubsLimitsAndErrorsComeFirst) {
  const SourceFile file("/a.sba", std::string(25'001, '\n'));
  std::vector<Diagnostic> diagnostics;
  for (std::uint32_t line = 1; line <= 25'001; ++line)
    diagnostics.push_back(
        {&codes::unknown_code, line == 25'001 ? Severity::error : Severity::warning, file.line(line)});
  diagnostics.front().related.assign(1000, {file.line(2), "here"});
  const Json run = Json::parse(sarif_report({std::move(diagnostics), 1}))["runs"][0];
  EXPECT_EQ(run["results"].size(), 25'000U);
  EXPECT_EQ(run["results"].front()["relatedLocations"].size(), 999U);
  EXPECT_EQ(run["results"].back()["level"], "error");
  EXPECT_THAT(run["invocations"].dump(), HasSubstr("1 of 25001 results are left out"));
}

TEST_F(Reports, SarifAndGitlabGiveThePlace) {
  write(awkward_path, "[ACTORS]\nmodel=𝄞, hiden\n");
  const Json run = report_of("sarif")["runs"][0], result = run["results"][0];
  EXPECT_EQ(run["columnKind"], "unicodeCodePoints");
  EXPECT_EQ(run["tool"]["driver"]["rules"][result["ruleIndex"].get<int>()]["id"], "sif/unknown-key");
  EXPECT_EQ(result["locations"][0]["physicalLocation"], Json::parse(R"({
      "artifactLocation": {"uri": "a%20b%2C%20%C3%A9%20%231%20100%25/x%3Ay%26%3Cz%3E.sif", "uriBaseId": "%SRCROOT%"},
      "region": {"startLine": 2, "startColumn": 10, "endLine": 2, "endColumn": 15}})"));
  EXPECT_EQ(result["fixes"][0]["artifactChanges"][0]["replacements"][0]["insertedContent"]["text"], "hidden");

  const Json finding = report_of("gitlab")[0];
  EXPECT_EQ(finding["location"]["path"], awkward_path);
  EXPECT_EQ(finding["location"]["lines"]["begin"], 2);
  EXPECT_EQ(finding["check_name"], "sif/unknown-key");
  EXPECT_EQ(finding["severity"], "minor");
  EXPECT_THAT(finding["description"].get<std::string>(), HasSubstr("`hiden`"));
  EXPECT_EQ(finding["fingerprint"], result["partialFingerprints"]["gfc/v1"]);
}

TEST_F(Reports, FingerprintsDifferAndSurviveLinesAddedAbove) {
  write("a.sif", "[ACTORS]\nmodel=a, hiden\nmodel=a, hiden\n");
  copy_in(source_root() / "tests/cases", "cases");
  // One line of a case may stand for thousands.
  ASSERT_EQ(shell("grep -rlZ '«' cases | xargs -0 rm").status, 0);
  const std::set<std::string> before = fingerprints();
  EXPECT_EQ(before.size(), report_of("json")["diagnostics"].size());
  EXPECT_GT(before.size(), 300U);
  // Unity's files are known by their first line.
  ASSERT_EQ(
      shell(
          R"(find . -type f ! -name '*.png.meta' -regex '.*\.\(sif\|sbl\|sba\|meta\|mlf\|axi\|movie\|toml\)' -exec sed -i '1i\\' {} +)")
          .status,
      0);
  ASSERT_THAT(read("a.sif"), ::testing::StartsWith("\n[ACTORS]"));
  EXPECT_EQ(fingerprints(), before);
}

TEST_F(Reports, JunitHoldsAnyTextAndNamesEachTestOnce) {
  if (lacks_tool("xmllint --version")) GTEST_SKIP() << "xmllint is not on PATH";
  Report report = with_message("<a> & ]]> \"\t\r\n\x01\uFFFF");
  report.shown.push_back(report.shown.front());
  write("report.xml", junit_report(report));
  EXPECT_EQ(xpath("//failure/@message"), "<a> & ]]> \"\t\r\n␁\uFFFD");
  EXPECT_EQ(xpath("//testcase[2]/@name"), "gfc/unknown-code at 2:2 (2)");
  EXPECT_EQ(xpath("/testsuites/@failures"), "2");

  write(awkward_path, "// gfc: test => general == \"]]>&\"\n[GENERAL]\n");
  shell("gfc test --format junit > report.xml");
  EXPECT_EQ(xpath("//testcase/@file"), awkward_path);
  EXPECT_EQ(xpath("//testcase[failure]/@name"), "general == \"]]>&\"");
}

TEST_F(Reports, ACleanRunIsAValidReport) {
  if (lacks_tool("xmllint --version")) GTEST_SKIP() << "xmllint is not on PATH";
  write("a.sba", "Idle: 1");
  EXPECT_EQ(report_of("gitlab"), Json::array());
  EXPECT_EQ(report_of("sarif")["runs"][0]["results"], Json::array());
  EXPECT_EQ(gfc({"check", "--format", "github"}).out, "");
  EXPECT_EQ(shell("gfc check --format junit > report.xml").status, 0);
  EXPECT_EQ(xpath("concat(count(//testcase), count(//failure))"), "10");
}

TEST_F(Reports, SarifPassesMicrosoftsValidator) {
  const std::string find_validator = R"sh(validator=$(node -p 'require("@microsoft/sarif-multitool")'))sh";
  if (lacks_tool(find_validator)) GTEST_SKIP() << "@microsoft/sarif-multitool is not on NODE_PATH";
  // SARIF2006 would fetch every address in a report. SARIF2005 wants a home page, and gfc has none.
  write("rules.xml", R"(<Properties>
    <Properties Key="SARIF2006.UrisShouldBeReachable.Options">
      <Property Key="RuleEnabled" Value="Disabled" Type="Driver.RuleEnabledState"/>
    </Properties>
    <Properties Key="SARIF2005.ProvideToolProperties.Options">
      <Property Key="RuleEnabled" Value="Disabled" Type="Driver.RuleEnabledState"/>
    </Properties></Properties>)");
  write("clean/a.sba", "Idle: 1");
  write(Path("game") / awkward_path, "[ACTORS]\nmodel={0}, hiden\n");
  write("game/many.sba", expanded("«101 × Dance: 1⏎»"));
  write("game/arena_clash.sbl", "use arena\nconst player = 1\n");
  copy_in(source_root() / "tests/cases/scene", "game/scenes");
  copy_in(source_root() / "tests/cases/common/settings", "outside");
  // npm was told to run no scripts, and one of them makes the validator executable.
  const Finished run = shell(find_validator + R"( && chmod u+x "$validator"
    gfc check clean --format sarif > clean.sarif
    (cd game && gfc check . ../outside --format sarif > ../faulty.sarif)
    sed 's/"startLine": 2,/"startLine": 0,/' faulty.sarif > spoilt.sarif
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 "$validator" validate ./*.sarif --config rules.xml --output verdict.json)");
  ASSERT_EQ(run.status, 0) << run.out << run.err;
  const Json verdict = Json::parse(read("verdict.json"));
  std::set<std::string> faulted;
  for (const Json& result : verdict["runs"][0]["results"])
    faulted.insert(
        Path(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"].get<std::string>()).filename());
  EXPECT_THAT(faulted, ElementsAre("spoilt.sarif")) << run.out;
}

}  // namespace
}  // namespace gfc::test
