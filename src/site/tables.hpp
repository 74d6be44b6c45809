// The site's tables, as the fields of table.html. Every cell stands alone under its column, so none can seem
// to speak for a runtime that lacks the row.
#pragma once

#include <cstddef>
#include <string_view>

#include "site/fields.hpp"
#include "site/site.hpp"

namespace labrun {

// Which probes differ on which runtimes, with a letter for each distinct output. It is for the front page.
Fields overview_table(const Site& site);

// The first rows on which a probe's runtimes disagree.
Fields differences_table(const Site& site, const Site::ProbeEntry& entry, std::size_t most_rows);

// Every row of these probes, with a column for each distinct output of each. It also gives `sections`.
Fields namesakes_table(const Site& site, const Site::Namesakes& namesakes);

// How the lines that are not rows differ between a probe's runtimes.
List other_lines(const Site::ProbeEntry& entry);

// The runtimes that gave an output, with their true versions.
std::string runtimes_of(const Site::Output& output);

}  // namespace labrun
