"""Checks that each GEDCOM of a folder goes out with all its lines, and that ged4py reads what goes out.

real_gedcoms.py PROGRAM FOLDER
"""

import subprocess
import sys
import tempfile
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ged4py.model import Pointer, Record
from ged4py.parser import GedcomReader

# Python's names for what a header declares. ged4py brings the codec for ANSEL.
CODECS = {b"ANSEL": "gedcom", b"ANSI": "cp1252", b"IBMPC": "cp437"}
# An export says anew which version and which encoding it is in.
RESTATED = ("1 GEDC", "1 CHAR")


def decoded(content: bytes) -> str:
    if content.startswith((b"\xff\xfe", b"\xfe\xff")):
        return content.decode("utf-16")
    declared = content.partition(b"1 CHAR ")[2].split()[:1]
    return content.decode(CODECS.get(b"".join(declared), "utf-8-sig"))


def placed_lines(path: Path) -> Counter[tuple[str, ...]]:
    """Each line after those that it hangs from, so that one that has moved counts as lost."""
    text = unicodedata.normalize("NFC", decoded(path.read_bytes()))
    placed: Counter[tuple[str, ...]] = Counter()
    above: list[str] = []
    for line in filter(None, map(str.strip, text.replace("\r", "\n").split("\n"))):
        above[int(line.split()[0]) :] = [line]
        if not (above[0] == "0 HEAD" and "".join(above[1:2]).startswith(RESTATED)):
            placed[tuple(above)] += 1
    return placed


def pointers(record: Record) -> Iterator[Pointer]:
    for line in record.sub_records:
        if isinstance(line, Pointer) and line.value != "@VOID@":
            yield line
        yield from pointers(line)


def faults_in_reading(path: Path, people: int) -> Iterator[str]:
    with GedcomReader(str(path)) as reader:
        records = list(reader.records0())
        ids = Counter(record.xref_id for record in records if record.xref_id)
        yield from (f"{xref} is repeated" for xref, times in ids.items() if times > 1)
        for record in records:
            yield from (f"{it.value!s} leads nowhere" for it in pointers(record) if str(it.value) not in ids)
        if (read := sum(record.tag == "INDI" for record in records)) != people:
            yield f"it has {read} people, and not {people}"


def faults(program: Path, sources: list[Path], folder: Path) -> Iterator[str]:
    def run(*arguments: str | Path) -> None:
        subprocess.run([program, "--db", folder / "tool.db", *arguments], check=True, capture_output=True)

    run("import", *sources)
    given = [placed_lines(source) for source in sources]
    people = sum(len(line) == 1 and line[0].endswith(" INDI") for lines in given for line in lines)
    for consent in ("--sin-vivos", "--todos"):
        run("familia", "exportar", consent, "--salida", folder / "out.ged")
        yield from (f"{consent}: {fault}" for fault in faults_in_reading(folder / "out.ged", people))
    # Among several files, ids change.
    if len(sources) == 1:
        yield from (f"lost: {' > '.join(line)}" for line in given[0] - placed_lines(folder / "out.ged"))


def main(program: str, folder: str) -> int:
    sources = sorted(Path(folder).rglob("*.ged"))
    failures = 0
    for group in [*([source] for source in sources), sources]:
        with tempfile.TemporaryDirectory() as scratch:
            found = list(faults(Path(program).resolve(), group, Path(scratch)))
        name = group[0].name if len(group) == 1 else "all together"
        print("FAIL" if found else "ok", name, *found[:10], sep="\n  " if found else " ")
        failures += bool(found)
    return failures


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
