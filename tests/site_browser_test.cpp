// The site as a reader meets it. A browser is slow to start, so each test is a whole visit.
#include <set>

#include "base/environment.hpp"
#include "support/browser.hpp"
#include "support/site_lab.hpp"

namespace labrun {
namespace {

using testing::Each;

class SiteInBrowser : public SiteLab {
 protected:
  void SetUp() override {
    const auto chromium = find_program("chromium");
    if (!chromium && !under_ci()) GTEST_SKIP() << "chromium is not installed";
    ASSERT_TRUE(chromium) << "chromium is not installed";
    ASSERT_THAT(site(), Exits(0, ""));
    browser_ = std::make_unique<Browser>(*chromium);
  }

  Browser& browser() { return *browser_; }
  Json js(const std::string& expression) { return browser().evaluate(expression); }
  void open(const std::string& page, const std::string& fragment = "") {
    browser().open(root / "out" / page, fragment);
  }
  void click(const std::string& text) {
    browser().follow(fmt::format("$$('main a').find(a => a.textContent == {})", Json(text).dump()));
  }

  // The text of what the address points at, if that is on the screen, and the page had to scroll for it.
  Json target() {
    return js(R"(new Promise(done => requestAnimationFrame(() => {
      const top = $(':target').getBoundingClientRect().top;
      done(scrollY > 0 && top >= 0 && top < innerHeight && $(':target').textContent); })))");
  }

  Json cells_of(const std::string& label) {
    return js(
        fmt::format("$$('tr').map(r => [...r.cells].map(c => c.innerText)).find(r => r[0] == {}).slice(1)",
                    Json(label).dump()));
  }

  // Words of a table that lie on two lines. A hyphen, or a joint in a long name, is a place to break.
  Json broken_words() {
    return js(R"($$('th, td').flatMap(cell => {
      const broken = [], walk = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT), range = new Range();
      while (walk.nextNode()) for (const word of walk.currentNode.data.matchAll(/\w+/g)) {
        range.setStart(walk.currentNode, word.index);
        range.setEnd(walk.currentNode, word.index + word[0].length);
        if (range.getClientRects().length > 1) broken.push(word[0]);
      }
      return broken; }))");
  }

  // The lowest ratio, as WCAG reckons it, between any text and what is behind it.
  double least_contrast() {
    return js(R"((() => {
      const light = colour => colour.match(/[\d.]+/g).slice(0, 3).map(c => ((c / 255 + .055) / 1.055) ** 2.4)
          .reduce((sum, c, i) => sum + c * [.2126, .7152, .0722][i], .05);
      const behind = e => (c => c == 'rgba(0, 0, 0, 0)' ? behind(e.parentElement) : c)(getComputedStyle(e).backgroundColor);
      return Math.min(...$$('body *').map(e => light(getComputedStyle(e).color) / light(behind(e)))
          .map(ratio => Math.max(ratio, 1 / ratio))); })())");
  }

  std::vector<std::string> pages() const {
    std::vector<std::string> names;
    for (const auto& [name, content] : snapshot()) {
      if (name.starts_with("out/") && name.ends_with(".html")) names.push_back(name.substr(4));
    }
    return names;
  }

 private:
  std::unique_ptr<Browser> browser_;
};

TEST_F(SiteInBrowser, AReaderFindsSectionsLinesHelpersNamesakesAndCrashes) {
  browser().set_screen(1400, false);
  open("index.html");
  EXPECT_EQ(cells_of("crash"), Json({"A", "B\nexit status 1", "A"}));
  EXPECT_EQ(cells_of("one"), Json({"env WHO=one sh probes/a.sh", "labrun check --runtime one"}));
  EXPECT_THAT(shell(cells_of("one")[0]), Exits(0, "state  ready"));
  EXPECT_THAT(shell(cells_of("one")[1]), Exits(0, "passed"));

  click("crash");
  EXPECT_EQ(js("$$('.chips li').map(li => getComputedStyle(li, '::before').content + li.innerText)"),
            Json({"\"✓ \"one", "\"✗ \"two: exit status 1 · TypeError: no such thing", "\"✓ \"three"}));

  open("records/b.html");
  EXPECT_EQ(js("$('details p').checkVisibility()"), false);
  EXPECT_EQ(js("($('summary').click(), $('details p').innerText)"), "first\nsecond");
  click("cancel");
  EXPECT_EQ(js("location.hash"), "#a-second-cancel");
  EXPECT_EQ(target(), "== 2. A second cancel()");
  open("probes/cancel.html", "#L5");
  EXPECT_EQ(target(), "echo '== 2. A second cancel()'\n");
  EXPECT_EQ(
      js("(getSelection().selectAllChildren($('.script code')), getSelection().toString().trim() + '\\n')"),
      read("probes/cancel.sh"));

  click("_words.sh");
  EXPECT_EQ(js("$('#L2').textContent"), "cut='is cut short'\n");
  click("cancel");
  click("other/cancel");
  click("Side by side");
  EXPECT_EQ(cells_of("Row"),
            Json({"probes/\none", "probes/\ntwo", "probes/\nthree", "other/\none, two, three"}));
  EXPECT_EQ(cells_of("the await in clean-up"),
            Json({"is cut short", "is cut short", "is cut short", "completes"}));
  EXPECT_EQ(cells_of("only on two"), Json({"absent", "yes", "absent", "absent"}));

  browser().set_screen(375, false);
  open("compare/cancel.html");
  const std::string label_at = "$('th[scope=row]').getBoundingClientRect().left";
  const Json left = js(label_at);
  for (int presses = 0; presses < 20 && js("document.activeElement.matches('.scroll')") == false; ++presses)
    browser().press("Tab", 9);
  ASSERT_EQ(js("document.activeElement.ariaLabel"), "Side by side");
  ASSERT_EQ(js("$('.scroll').scrollWidth > $('.scroll').clientWidth"), true);
  js("void (window.scrolled = new Promise(done => $('.scroll').onscroll = () => done()))");
  browser().press("ArrowRight", 39);
  EXPECT_GT(js("scrolled.then(() => $('.scroll').scrollLeft)"), 0);
  EXPECT_EQ(js(label_at), left);
  EXPECT_EQ(js("($('.scroll').scrollTop = 500, Math.round($('thead th').getBoundingClientRect().top - "
               "$('.scroll').getBoundingClientRect().top))"),
            1);
}

TEST_F(SiteInBrowser, EveryPageIsInertAndLegibleAndEveryLinkLands) {
  write("out/active.htm", "<title></title><script>document.title = 6 * 7</script>");
  open("active.htm");
  ASSERT_EQ(js("document.title"), "42") << "this browser runs no scripts";

  ASSERT_EQ(pages().size(), 11)
      << "the index, the matrix, five probes, a helper, a comparison and two records";
  std::set<std::string> places = {"file://" + (root / "out/data.json").string()};
  std::set<std::string> links;
  std::size_t shown_as_text = 0;
  for (const auto& page : pages()) {
    SCOPED_TRACE(page);
    open(page);
    for (const auto& [width, dark] : {std::pair(375, true), std::pair(1400, false)}) {
      browser().set_screen(width, dark);
      EXPECT_EQ(js("document.documentElement.scrollWidth <= innerWidth"), true) << width;
      EXPECT_THAT(broken_words(), IsEmpty()) << width;
      EXPECT_EQ(js("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0] < 128"), dark);
      EXPECT_GE(least_contrast(), 4.5) << width;
    }
    EXPECT_NE(js("document.title"), "42");
    EXPECT_EQ(js("$$('script, b, i, [onerror]').length"), 0);
    EXPECT_EQ(js("[...document.images].every(image => image.naturalWidth == 4)"), true);
    EXPECT_EQ(js("new Set($$('[id]').map(e => e.id)).size"), js("$$('[id]').length"));
    shown_as_text +=
        occurrences(js("document.body.innerText").get<std::string>(), "<script>document.title") > 0 ? 1 : 0;
    for (const auto& place :
         js("[location.href, ...$$('[id]').map(e => new URL('#' + e.id, location).href)]"))
      places.insert(place);
    for (const auto& link : js("$$('a[href]').map(a => a.href)")) links.insert(link);
  }
  EXPECT_EQ(shown_as_text, 2) << "on the probe's page and in the record";
  EXPECT_THAT(links, testing::IsSubsetOf(places));
  EXPECT_THAT(browser().requests(), Each(StartsWith("file://" + (root / "out/").string())));

  // The second line of defence, were a script ever to get into a page.
  write("out/forced.htm",
        replace_all(read("out/index.html"), "<h1>", "<script>document.title = 42</script><h1>"));
  open("forced.htm");
  EXPECT_NE(js("document.title"), "42");
}

}  // namespace
}  // namespace labrun
