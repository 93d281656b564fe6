// The ways in which people's tools save one and the same text.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <string_view>
#include <vector>

#include "client/cli/terminal/output.h"
#include "server/base/error.h"

namespace pegbox::testing {

inline std::string ReplaceAll(std::string_view text, std::string_view from, std::string_view to) {
  std::string replaced;
  for (size_t at = 0; (at = text.find(from)) != std::string::npos;) {
    replaced.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return replaced.append(text);
}

// `text` is ASCII, and ends in a newline.
inline std::vector<std::string> UntidyForms(const std::string& text) {
  std::string utf16 = "\xff\xfe";
  for (const char c : ReplaceAll(text, "\n", "\r\n")) utf16 += {c, '\0'};
  return {text,
          utf16,
          "\ufeff" + text,
          text.substr(0, text.size() - 1),
          "\n\n  " + ReplaceAll(text, "\n", "\n  "),
          ReplaceAll(text, "\n", "\r\n"),
          ReplaceAll(text, "\n", "\r"),
          ReplaceAll(text, "\n", " \t\n"),
          ReplaceAll(text, "\n", "\n\n"),
          ReplaceAll(text, " ", "\t"),
          ReplaceAll(text, " ", "\u00a0"),
          ReplaceAll(text, " ", "\u3000"),
          ReplaceAll(text, "-", "\u2212")};
}

// The message of the Error of kInvalidArgument that `work` throws.
template <typename Work>
std::string Refusal(Work work) {
  try {
    work();
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), ErrorCode::kInvalidArgument);
    return client::FormatForCli(error.what(), error.remedy());
  }
  return "(accepted)";
}

}  // namespace pegbox::testing
