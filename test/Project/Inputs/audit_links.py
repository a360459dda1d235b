"""Prints each link, anchor and path of the project that a page names in vain, and each page that is not
in the README's index.

usage: audit_links.py ROOT
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

root = Path(sys.argv[1])
FOLDERS = r"(?:\.ci|bench|cmake|data|docs|examples|fuzz|include|lib|runtime|scripts|test|tools)"
# These are in an installation, and not in the sources.
INSTALLED = ("lib/tessera", "lib/cmake")


def prose(page: Path) -> str:
    """The page without its blocks of code, on the same lines."""
    return re.sub(r"(?ms)^```.*?^```", lambda block: "\n" * block[0].count("\n"), page.read_text())


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page: Path) -> Iterator[tuple[int, Path, str]]:
    for number, line in enumerate(prose(page).splitlines(), 1):
        without_code = re.sub(r"`[^`]*`", "", line)
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", without_code):
            yield number, (page.parent / path if path else page).resolve(), anchor


def paths(page: Path) -> Iterator[tuple[int, str]]:
    """Paths from the root, and headers as they are included. PART stands for any folder."""
    for number, line in enumerate(page.read_text().splitlines(), 1):
        for path in re.findall(rf"(?<![\w/.$-])(?<!\]\(){FOLDERS}/[\w/.*-]*[\w*]", line):
            if not path.startswith(INSTALLED):
                yield number, path.replace("PART", "*")
        for header in re.findall(r'[`"<](?:tessera/)?([A-Z][a-z]\w*/[\w/]+\.h)[`">]', line):
            yield number, f"include/tessera/{header}"


def problems(page: Path) -> Iterator[str]:
    for number, target, anchor in links(page):
        if not target.exists():
            yield f"{number}: there is no {target.name}"
        elif anchor and anchor not in anchors(target):
            yield f"{number}: {target.name} has no heading #{anchor}"
    for number, path in paths(page):
        if not any(root.glob(path)):
            yield f"{number}: there is no {path}"


manual = sorted(root.glob("docs/**/*.md"))
pages = sorted([*root.glob("*.md"), *root.glob("*/README.md")]) + manual
# The changelog also names what is gone.
pages = [page for page in pages if page.name != "CHANGELOG.md"]
found = [f"{page.relative_to(root)}:{problem}" for page in pages for problem in problems(page)]
indexed = {target for _, target, _ in links(root / "README.md")}
found += [
    f"{page.relative_to(root)} is not in the README's index"
    for page in manual
    if page.resolve() not in indexed
]
print("\n".join(found) or f"{len(pages)} pages name only what exists")
sys.exit(bool(found))
