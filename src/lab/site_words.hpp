// Every label of the site. The lab's `words` replaces a text by its key.
#pragma once

#include <array>
#include <string_view>

namespace labrun {

struct SiteWord {
  std::string_view key;  // has no dot, since a template reads it as {{words.key}}
  std::string_view text;
};

inline constexpr auto site_words = std::to_array<SiteWord>({
    {"language code", "en"},
    {"probe", "Probe"},
    {"probes", "Probes"},
    {"record", "Record"},
    {"records", "Records"},
    {"runtime", "Runtime"},
    {"runtimes", "Runtimes"},
    {"helper", "Helper"},
    {"helpers", "Helpers"},
    {"matrix", "Matrix"},
    {"table", "Table"},
    {"row", "Row"},
    {"output", "Output"},
    {"script", "Script"},
    {"source", "Source"},
    {"contents", "Contents"},
    {"skip to content", "Skip to content"},
    {"what ran", "What ran"},
    {"run it", "Run it"},
    {"quoted in", "Quoted in"},
    {"used by", "Used by"},
    {"from", "from"},
    {"side by side", "Side by side"},
    {"same name", "Same name"},
    {"between runtimes", "Between runtimes"},
    {"where runtimes differ", "Where runtimes differ"},
    {"the same wherever they ran", "The same wherever they ran"},
    {"jobs passed", "Jobs passed"},
    {"differs", "differs"},
    {"absent", "absent"},
    {"skipped", "skipped"},
    {"expected to fail", "expected to fail"},
    {"exit status", "exit status"},
    {"signal", "signal"},
    {"other lines", "Other lines"},
    {"not compared", "Not compared"},
    {"all differences", "All differences"},
    {"nothing differs", "No row or line differs."},
    {"no probe differs", "No probe differs between its runtimes."},
    {"no output", "There is no output to show."},
    {"about the overview", "Along a row, runtimes with the same letter gave the same output."},
    {"about the matrix",
     "The rows on which runtimes disagree. A value that differs from the one before it is marked."},
    {"about side by side",
     "Probes of one name, row by row. A value that differs from the first in its row is marked."},
    {"too many to compare", "Too many probes have this name to fit in one table."},
    {"not markdown",
     "This record is not Markdown, so the site does not show its text. Read it in its source."},
    {"footer", "Made by labrun from output that matched its goldens. The same content as JSON:"},
});

}  // namespace labrun
