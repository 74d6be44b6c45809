#include "site/tables.hpp"

#include <fmt/format.h>

#include <set>
#include <span>

#include "base/strings.hpp"
#include "compare/groups.hpp"
#include "report/diff_view.hpp"
#include "report/results_view.hpp"
#include "site/highlight.hpp"
#include "site/html.hpp"
#include "site/mishap.hpp"

namespace labrun {
namespace {

Fields cell(std::string html, std::string style = "") {
  return {{"html", std::move(html)}, {"style", std::move(style)}};
}

Fields table(const std::string& name, const std::string& corner, const List& columns, const List& rows) {
  return {{"box", scroll_box(name)},
          {"corner", corner},
          {"columns", columns},
          {"rows", rows},
          {"width", std::to_string(columns.size() + 1)}};
}

Fields row(const std::string& label_html, const List& cells) {
  return {{"label", label_html}, {"cells", cells}, {"is_row", true}};
}

// What a value must differ from to be marked. Versions follow one another, and namesakes do not.
enum class Against { previous, first };

List cells_of(const Matrix::Row& row, const Words& words, Against against) {
  List cells;
  const std::string* before = nullptr;
  for (const auto& value : row.values) {
    if (!value) {
      cells.emplace_back(cell(html_text(words.at("absent")), "absent"));
      continue;
    }
    cells.emplace_back(
        cell(mark_placeholders(*value), before != nullptr && *before != *value ? "changed" : ""));
    if (before == nullptr || against == Against::previous) before = &*value;
  }
  return cells;
}

// If `sections` is given, each section gets an id, and is added to it.
List rows_of(std::span<const Matrix::Row> rows, const Words& words, Against against,
             std::vector<Anchor>* sections = nullptr) {
  List list;
  Anchors anchors;
  std::string_view section;
  for (const auto& each : rows) {
    if (each.section != section) {
      Fields heading = {{"is_section", true}, {"section", each.section}, {"anchor", false}};
      if (sections != nullptr && !each.section.empty())
        heading["anchor"] = sections->emplace_back(Anchor{each.section, anchors.add(each.section)}).id;
      list.emplace_back(heading);
    }
    section = each.section;
    const bool is_exit = section.empty() && each.label == "exit status";
    list.emplace_back(
        row(breakable(is_exit ? words.at("exit status") : each.label), cells_of(each, words, against)));
  }
  return list;
}

std::string link_to(std::string_view from_page, const Site::ProbeEntry& entry, std::string_view anchor,
                    std::string_view html) {
  return fmt::format(R"(<a href="{}#{}">{}</a>)", link_between(from_page, entry.page), anchor, html);
}

Fields overview_cell(const Site& site, const Site::ProbeEntry& entry, const Runtime* runtime) {
  const auto result =
      std::ranges::find(entry.results, runtime, [](const Result* each) { return each->job->runtime; });
  if (result == entry.results.end()) return cell("–", "absent");
  const Mishap mishap = mishap_of(**result, site.words);
  const Site::Output* output = entry.output_of(**result);
  if (output == nullptr) return cell(html_text(mishap.what), "absent");
  const auto group = static_cast<std::size_t>(output - entry.outputs.data());
  return cell(
      link_to("", entry, output->anchor, group_letter(group)) +
          (mishap.what.empty() ? "" : "<small class=\"ended\">" + html_text(mishap.what) + "</small>"),
      fmt::format("group group-{}", group == 0 ? 0 : 1 + (group - 1) % 3));
}

// A matrix parts the rows that differ from those that do not. Beside an empty column all differ, and so they
// keep their order.
std::vector<Matrix::Row> rows_in_order(std::vector<const Result*> results) {
  Result empty = *results.front();
  empty.form.text.clear();
  results.push_back(&empty);
  auto rows = build_matrix(results).diverging;
  for (auto& each : rows) each.values.pop_back();
  return rows;
}

}  // namespace

std::string runtimes_of(const Site::Output& output) {
  std::vector<std::string> labels;
  labels.reserve(output.results.size());
  for (const Result* result : output.results) labels.push_back(runtime_label(*result->job));
  return join(labels);
}

Fields overview_table(const Site& site) {
  std::map<const Runtime*, std::string> labels;  // in the lab's order
  for (const auto& entry : site.probes) {
    if (!entry.differs()) continue;
    for (const Result* result : entry.results)
      labels.try_emplace(result->job->runtime, runtime_label(*result->job));
  }
  List rows;
  for (const auto& entry : site.probes) {
    if (!entry.differs()) continue;
    rows.emplace_back(
        row(link_to("", entry, entry.differences_anchor, breakable(entry.probe->id)),
            list_of(labels, [&](const auto& label) { return overview_cell(site, entry, label.first); })));
  }
  return table(site.words.at("where runtimes differ"), site.words.at("probe"),
               list_of(labels, [](const auto& label) { return cell(html_text(label.second)); }), rows);
}

Fields differences_table(const Site& site, const Site::ProbeEntry& entry, std::size_t most_rows) {
  List columns;
  for (const Result* result : entry.results) {
    if (entry.output_of(*result) != nullptr)
      columns.emplace_back(cell(html_text(runtime_label(*result->job))));
  }
  const std::span<const Matrix::Row> rows = entry.matrix.diverging;
  return table(entry.probe->id, site.words.at("row"), columns,
               rows_of(rows.first(std::min(rows.size(), most_rows)), site.words, Against::previous));
}

Fields namesakes_table(const Site& site, const Site::Namesakes& namesakes) {
  List columns;
  std::vector<const Result*> results;
  for (const std::size_t probe : namesakes.probes) {
    const Site::ProbeEntry& entry = site.probes[probe];
    for (const auto& output : entry.outputs) {
      results.push_back(output.shown);
      columns.emplace_back(cell(fmt::format(
          "{}<small>{}</small>", link_to(namesakes.page, entry, output.anchor, breakable(entry.folder)),
          html_text(runtimes_of(output)))));
    }
  }
  std::vector<Anchor> sections;
  List rows =
      results.empty() ? List() : rows_of(rows_in_order(results), site.words, Against::first, &sections);
  if (rows.empty()) {
    rows.emplace_back(row(html_text(site.words.at("output")), list_of(results, [](const Result* result) {
                            return cell("<pre><code>" + highlight(text_of(*result), "text") +
                                        "</code></pre>");
                          })));
  }
  Fields fields = table(site.words.at("side by side"), site.words.at("row"), columns, rows);
  fields.emplace("sections", list_of(sections, anchor_fields));
  return fields;
}

List other_lines(const Site::ProbeEntry& entry) {
  return list_of(entry.matrix.remainders, [](const Matrix::Remainder& remainder) {
    // Without the English in which a terminal's diff says where a hunk is, and what was left out.
    std::string text;
    for (Hunk hunk : remainder.diff) {
      for (auto& line : hunk.lines) {
        if (line.kind == DiffLine::Kind::omission) line.text.clear();
      }
      const std::string lines = render_diff({hunk}, "");
      text += fmt::format("@@ {}{}", hunk.section, lines.substr(lines.find('\n')));
    }
    return Fields{
        {"from", join(remainder.from)}, {"to", join(remainder.to)}, {"diff", highlight(text, "diff")}};
  });
}

}  // namespace labrun
