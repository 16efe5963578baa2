"""How many entries of some bibliographies read exactly as `pandoc --citeproc` writes them.

usage: references.py NOTES PANDOC [--csl FILE] [--show] BIBLIOGRAPHY...
"""

import argparse
import html
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

OURS = r'<p id="ref-([^"]*)">(.*?)</p>'
THEIRS = r'<div id="ref-([^"]*)"[^>]*>(.*?)</div>\n(?=<div id="ref-|</div>\s*\Z)'


def entries(pattern: str, page: str) -> dict[str, str]:
    """The words of each entry, by its key. Both programs mark formulas, which are compared as a mark."""

    def words(markup: str) -> str:
        markup = re.sub(r"<math.*?</math>", "$", markup, flags=re.DOTALL)
        return "".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split("\n")).replace("\xa0", " ").strip()

    return {key: re.sub(r" +", " ", words(markup)) for key, markup in re.findall(pattern, page, flags=re.DOTALL)}


def spoilt(text: str) -> str:
    """Pandoc writes "with R" as "with r", and "Chapman and Hall" as "Chapman; Hall". We do neither."""
    return re.sub(r"\b[A-Z]\b", lambda letter: letter[0].lower(), text.replace(" and ", "; "))


def both(notes: str, pandoc: str, bibliography: Path, style: Path | None) -> tuple[dict[str, str], dict[str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        shutil.copy(bibliography, root)
        settings = f"bibliography: {bibliography.name}\nnocite: '@*'\n"
        if style:
            shutil.copy(style, root)
            settings += f"csl: {style.name}\n"
        (root / "a.md").write_text(f"---\n{settings}---\n")
        subprocess.run([notes, "build", folder, "--format", "html"], check=True, capture_output=True)
        command = [pandoc, "--citeproc", "--mathml", "--wrap=none", "a.md"]
        theirs = subprocess.run(command, cwd=root, check=False, capture_output=True, text=True).stdout
        return entries(OURS, (root / "output/a.html").read_text()), entries(THEIRS, theirs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notes")
    parser.add_argument("pandoc")
    parser.add_argument("bibliographies", nargs="+", type=Path)
    parser.add_argument("--csl", type=Path)
    parser.add_argument("--show", action="store_true", help="print the entries that differ")
    arguments = parser.parse_args()
    for bibliography in arguments.bibliographies:
        ours, theirs = both(arguments.notes, arguments.pandoc, bibliography, arguments.csl)
        same = sum(ours.get(key) == text for key, text in theirs.items())
        differing = [key for key, text in theirs.items() if spoilt(ours.get(key, "")) != spoilt(text)]
        for key in differing if arguments.show else []:
            print(f"  notes:  {ours.get(key)}\n  pandoc: {theirs[key]}")
        order = "the same" if list(ours) == list(theirs) else "another"
        print(f"{bibliography.name}: {len(theirs)} entries in {order} order", end="; ")
        print(f"{same} agree, and {len(theirs) - len(differing)} but for lone capitals and `and`")


if __name__ == "__main__":
    main()
