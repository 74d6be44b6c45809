// A lab with one probe, `a`, for the tests of articles and the site to quote.
#pragma once

#include "support/workbench.hpp"

namespace labrun {

inline std::string block(std::string_view words, std::string_view content = "") {
  return fmt::format("<!-- labrun {} -->\n{}<!-- /labrun -->\n", words, content);
}

inline std::string in_line(std::string_view words, std::string_view content = "") {
  return fmt::format("<!-- labrun {} -->{}<!-- /labrun -->", words, content);
}

inline std::string fenced(std::string_view text) {
  return fmt::format("```text\n{}```\n", text);
}

inline std::string snippet(std::string_view words, std::string_view language, std::string_view code) {
  return fmt::format("<!-- labrun snippet {} -->\n```{}\n{}```\n\n", words, language, code);
}

class RecordLab : public Workbench {
 protected:
  RecordLab() {
    passing("a", "== 1. Start\nstate  ready\n\n== 2. Stop, at last\nwait  short\n| note\nwait  long\n");
  }

  // The text must be in normal form.
  void passing(const std::string& id, std::string_view text) const {
    probe_printing(id, text);
    write("expected/" + id + ".txt", text);
  }

  // What `record` makes of an article. It must succeed, and leave nothing for a second one to do.
  std::string recorded(std::string_view article) const {
    write("records/a.md", article);
    EXPECT_THAT(labrun({"record"}), Exits(0, "")) << article;
    EXPECT_THAT(labrun({"record", "--check"}), Exits(0, "0 records outdated")) << article;
    return read("records/a.md");
  }

  // Beside an outdated article, which must not be written either.
  void expect_refusal(std::string_view article, const std::string& message, int status = 2) const {
    write("records/0.md", block("output a"));
    write("records/a.md", article);
    const auto before = snapshot();
    EXPECT_THAT(labrun({"record"}), Exits(status, message)) << article.substr(0, 200);
    EXPECT_TRUE(snapshot() == before) << article.substr(0, 200);
  }
};

}  // namespace labrun
