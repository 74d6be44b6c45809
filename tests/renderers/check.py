"""Compares what each renderer shows of a recorded article with what the probes printed."""

import shlex
import subprocess
import sys
import tempfile
import textwrap
from collections import defaultdict
from dataclasses import dataclass, field
from html.parser import HTMLParser
from pathlib import Path

HERE = Path(__file__).resolve().parent
LABRUN, MODULES = (Path(argument).resolve() for argument in sys.argv[1:3])
VALUES = (HERE / "values.txt").read_text().splitlines()
EXCERPTS = {
    title: text.rstrip("\n")
    for section in ("\n" + (HERE / "excerpts.txt").read_text()).split("\n== ")[1:]
    for title, text in [section.split("\n", 1)]
}
FRONT_MATTER = "---\ntitle: Awkward\n---\n\n"


@dataclass
class Renderer:
    article: str
    command: str
    page: str = "page.html"
    heading: str = "# Awkward\n\n"
    files: dict[str, str] = field(default_factory=dict)
    # What comes before, in front of each line of, and after one more excerpt.
    containers: tuple[tuple[str, str, str], ...] = (("- Item\n\n", "  ", ""),)


RENDERERS = {
    "cmark-gfm": Renderer(
        "a.md",
        "cmark-gfm --unsafe --smart -e table -e autolink -e strikethrough a.md >page.html",
        containers=(("- Item\n\n", "  ", ""), ("", "> ", "")),
    ),
    "jekyll": Renderer(
        "site/a.md",
        "jekyll build --quiet --source site --destination out",
        "out/a.html",
        FRONT_MATTER,
    ),
    "hugo": Renderer(
        "site/content/a.md",
        "hugo --quiet --source site --destination ../out",
        "out/a/index.html",
        FRONT_MATTER,
        {"site/config.toml": 'baseURL = "/"', "site/layouts/_default/single.html": "{{.Content}}"},
    ),
    "mkdocs": Renderer(
        "docs/index.md",
        "mkdocs build --quiet",
        "site/index.html",
        files={
            "mkdocs.yml": "site_name: a\ntheme: {name: null, custom_dir: theme}\n"
            "markdown_extensions: [admonition, smarty, pymdownx.superfences, pymdownx.tabbed]",
            "theme/main.html": "{{ page.content }}",
        },
        containers=(("!!! note\n\n", "    ", ""), ('=== "Tab"\n\n', "    ", "")),
    ),
    "myst": Renderer(
        "index.md",
        "sphinx-build -q -W . out",
        "out/index.html",
        files={"conf.py": "extensions = ['myst_parser']\nsuppress_warnings = ['misc']"},
        containers=(("````{note}\n", "", "````\n"),),
    ),
    "sphinx": Renderer(
        "index.rst",
        "sphinx-build -q -W . out",
        "out/index.html",
        "Awkward\n=======\n\n",
        {"conf.py": ""},
        ((".. note::\n\n", "   ", ""),),
    ),
    "mdx": Renderer(
        "a.mdx",
        shlex.join(["node", str(HERE / "mdx.mjs"), str(MODULES), "a.mdx"]) + " >page.html",
        containers=(("- Item\n\n", "  ", ""), ("", "> ", "")),
    ),
}


class Page(HTMLParser):
    """The text of each paragraph, cell and code block."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.texts: dict[str, list[str]] = defaultdict(list)
        self.inside: set[str] = set()
        self.feed(html)

    def handle_starttag(self, tag: str, _attributes: list[tuple[str, str | None]]) -> None:
        if tag in {"p", "td", "pre"}:
            self.inside.add(tag)
            self.texts[tag].append("")
        elif tag in {"a", "em", "strong", "del", "b", "img"}:
            self.handle_data(f"[{tag} element]")

    def handle_endtag(self, tag: str) -> None:
        self.inside.discard(tag)

    def handle_data(self, data: str) -> None:
        for tag in self.inside:
            self.texts[tag][-1] += data


def article_for(renderer: Renderer) -> str:
    suffix = Path(renderer.article).suffix
    marker = {".md": "<!-- {} -->", ".mdx": "{{/* {} */}}", ".rst": ".. {}"}[suffix].format

    def block(words: str, old: str = "") -> str:
        return f"{marker('labrun ' + words)}\n{old}{marker('/labrun')}\n\n"

    text = renderer.heading
    for label in (f"v{number}" for number in range(len(VALUES))):
        if suffix == ".rst":
            text += f"So {label} is |{label}| here.\n\n" + block(f"value rows {label}")
        else:
            value = marker(f"labrun value rows {label}") + "?" + marker("/labrun")
            text += f"So {label} is {value} here.\n\n"
    text += block("matrix rows rows=identical")
    for title in EXCERPTS:
        chosen = "```json\n```\n" if title == "json" and suffix != ".rst" else ""
        text += block(f"output excerpts section={title} headings=no", chosen)
    for before, margin, after in renderer.containers:
        inner = block("output excerpts section=markup headings=no").rstrip("\n") + "\n"
        text += f"{before}{textwrap.indent(inner, margin)}{after}\nThe end.\n\n"
    return text


def run(command: str, folder: Path) -> None:
    done = subprocess.run(command, shell=True, cwd=folder, text=True, capture_output=True)
    if done.returncode != 0:
        sys.exit(f"{folder.name}: `{command}` exited {done.returncode}\n{done.stdout}{done.stderr}")


def misreadings(renderer: Renderer, folder: Path) -> list[str]:
    run(renderer.command, folder)
    page = Page((folder / renderer.page).read_text())

    # reStructuredText has no tabs, and Sphinx keeps spaces by making them unbreakable.
    def seen(text: str) -> str:
        is_sphinx = renderer.command.startswith("sphinx")
        return (text.replace("\t", " ").replace("\xa0", " ") if is_sphinx else text).strip("\n")

    wanted = {
        "p": [f"So v{number} is {value} here." for number, value in enumerate(VALUES)],
        "td": [cell for number, value in enumerate(VALUES) for cell in (f"v{number}", value)],
        "pre": [*EXCERPTS.values(), *[EXCERPTS["markup"]] * len(renderer.containers)],
    }
    page.texts["p"] = [text for text in page.texts["p"] if text.startswith("So ")]
    faults = []
    for tag, texts in wanted.items():
        if len(texts) != len(page.texts[tag]):
            faults.append(f"{len(page.texts[tag])} <{tag}> in place of {len(texts)}")
        for text, shown in zip(texts, page.texts[tag], strict=False):
            if seen(text) != seen(shown):
                faults.append(f"<{tag}> shows {shown!r} in place of {text!r}")
    return faults


def check(renderer: Renderer, folder: Path, with_prettier: bool) -> list[str]:
    def print_rows(values: list[str]) -> None:
        rows = "".join(f"v{number}  {value}\n" for number, value in enumerate(values))
        for name, text in {"rows": rows, "excerpts": (HERE / "excerpts.txt").read_text()}.items():
            (folder / "expected" / f"{name}.txt").write_text(text)
            (folder / "probes" / f"{name}.sh").write_text(f"cat <<'END'\n{text}END\n")

    for name, text in {**renderer.files, renderer.article: article_for(renderer)}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    (folder / "probes").mkdir()
    (folder / "expected").mkdir()
    record = shlex.join([str(LABRUN), "record", renderer.article])
    prettier = shlex.join([str(MODULES / ".bin" / "prettier"), renderer.article])
    if with_prettier:
        # Once Prettier has laid the article out, neither changes it, even with every value new.
        print_rows(VALUES[::-1])
        run(f"{record} && {prettier} --write && {record} --check", folder)
    print_rows(VALUES)
    run(f"{record} && {record} --check", folder)
    if with_prettier:
        run(f"{prettier} | diff {renderer.article} -", folder)
    return misreadings(renderer, folder)


def main() -> int:
    cases = {name: (renderer, False) for name, renderer in RENDERERS.items()}
    cases |= {f"prettier+{name}": (RENDERERS[name], True) for name in ("cmark-gfm", "mdx")}
    status = 0
    with tempfile.TemporaryDirectory() as work:
        for name in sys.argv[3:] or cases:
            renderer, with_prettier = cases[name]
            faults = check(renderer, Path(work) / name, with_prettier)
            print(
                f"{name}: {len(VALUES)} values, as many cells and {len(EXCERPTS)} excerpts:",
                end=" ",
            )
            print("\n    ".join(["WRONG", *faults]) if faults else "shown as printed", flush=True)
            status |= bool(faults)
    return status


if __name__ == "__main__":
    sys.exit(main())
