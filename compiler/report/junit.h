#pragma once

#include <map>
#include <string>

#include "core/diagnostics.h"

namespace gfc {

/// A JUnit XML report, of one suite.
class JunitSuite {
 public:
  explicit JunitSuite(std::string_view name) : name_(name) {}

  /// `failure` is null for one that passed.
  void add_test(std::string_view name, Span span, const Diagnostic* failure, std::string_view output = {});
  /// A test that is named for the diagnostic, and fails with it.
  void add_failure(const Diagnostic& diagnostic);
  /// The same, for what kept other tests from running.
  void add_error(const Diagnostic& diagnostic);
  /// One that is of no file.
  void add_pass(std::string_view name, std::string_view output);

  std::string document() const;

 private:
  void add_case(std::string_view name, Span span, const std::string& contents);

  std::string_view name_;
  std::string cases_;
  std::size_t tests_ = 0, failures_ = 0, errors_ = 0;
  /// By class and name. GitLab shows only the first test of each, so later ones get numbers.
  std::map<std::pair<std::string, std::string>, int> uses_;
};

}  // namespace gfc
