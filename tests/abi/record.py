"""Writes down what a library promises to compiled programs, and holds a later build to it.

usage: python3 -m tests.abi.record write|check LIBRARY...
"""
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from tests.install.outside import SOURCE_ROOT, run

CONSTANTS = "constants.txt"
ONLY_THE_INTERFACE = [
    "--exported-interfaces-only",
    "--drop-undefined-syms",
    "--no-architecture",
    "--no-comp-dir-path",
    "--no-corpus-path",
    "--no-elf-needed",
    "--no-parameter-names",
    "--no-show-locs",
    "--type-id-style",
    "hash",
]


def list_constants(include: Path, scratch: Path) -> str:
    """What programs compile in and no function's type mentions: enum constants, macros and entry points' types."""
    source = scratch / "constants.c"
    headers = "".join(f'#include "{header}"\n' for header in sorted(include.rglob("*.h")))
    source.write_text(headers)
    code = run("cc", "-I", include, "-E", "-P", source)
    names = set(re.findall(r"\bDEEM_\w+", code))
    entries = [line for line, name in re.findall(r"(typedef .*?(\w+_fn)\(.*;)", code) if code.count(name) == 1]
    macros = re.findall(r"^#define (DEEM_(?!API\b)\w+) (.+)$", run("cc", "-I", include, "-E", "-dM", source), re.M)
    prints = "".join(f'printf("{name} %lld\\n", (long long){name});\n' for name in names)
    source.write_text(f"#include <stdio.h>\n{headers}int main(void) {{\n{prints}}}\n")
    run("cc", "-I", include, source, "-o", scratch / "constants")
    lines = run(scratch / "constants").splitlines() + [" ".join(macro) for macro in macros] + entries
    return "".join(f"{line}\n" for line in sorted(lines))


def save(description: ElementTree.ElementTree, path: Path) -> None:
    ElementTree.indent(description)
    # abidiff recognises its format by the opening bytes, quotes included.
    path.write_text(ElementTree.tostring(description.getroot(), encoding="unicode").replace('"', "'") + "\n")


def keep_only_the_public(path: Path, include: Path) -> None:
    """Leaves one sorted unit: the exported functions, and the types that the headers show of them.

    abidw tells public from private by a file's name alone, and some private headers share theirs.
    """
    headers = "".join(header.read_text("utf-8") for header in include.rglob("*.h"))
    public_structs = set(re.findall(r"struct (\w+) {", headers))
    description = ElementTree.parse(path)
    corpus = description.getroot()
    for struct in corpus.iter("class-decl"):
        if struct.attrib["name"] not in public_structs:
            struct[:] = []
            struct.attrib.pop("size-in-bits", None)
            struct.set("is-declaration-only", "yes")

    types = {each.attrib["id"]: each for each in corpus.findall("abi-instr/*[@id]")}
    functions = sorted(corpus.findall("abi-instr/*[@elf-symbol-id]"), key=lambda each: each.attrib["name"])
    reached: dict[str, ElementTree.Element] = {}
    waiting = list(functions)
    while waiting:
        for part in waiting.pop().iter():
            if (used := part.get("type-id")) and used not in reached:
                reached[used] = types[used]
                waiting.append(types[used])

    for unit in corpus.findall("abi-instr"):
        corpus.remove(unit)
    unit = ElementTree.SubElement(corpus, "abi-instr", {"address-size": "64", "language": "LANG_C11"})
    unit.extend([*(reached[key] for key in sorted(reached)), *functions])
    save(description, path)


def write(libraries: list[Path], include: Path, record: Path) -> None:
    for library in libraries:
        description = record / (library.name.split(".")[0] + ".abi")
        run("abidw", *ONLY_THE_INTERFACE, "--out-file", description, library)
        keep_only_the_public(description, include)
    with tempfile.TemporaryDirectory() as scratch:
        (record / CONSTANTS).write_text(list_constants(include, Path(scratch)))


def sized_structs(description: ElementTree.ElementTree) -> list[ElementTree.Element]:
    def begins_with_size(struct: ElementTree.Element) -> bool:
        return struct.find("data-member[@layout-offset-in-bits='0']/var-decl[@name='size']") is not None

    return [struct for struct in description.iter("class-decl") if begins_with_size(struct)]


def forget_growth(old: Path, new: Path) -> None:
    """Cuts each struct that begins with `size` back to its old length.

    abidiff's own suppression for this would also hide other changes to a struct that grew.
    """
    lengths = {each.attrib["name"]: int(each.attrib["size-in-bits"]) for each in sized_structs(ElementTree.parse(old))}
    description = ElementTree.parse(new)
    for struct in sized_structs(description):
        length = lengths.get(struct.attrib["name"])
        if length is None or length >= int(struct.attrib["size-in-bits"]):
            continue
        struct.set("size-in-bits", str(length))
        for member in struct.findall("data-member"):
            if int(member.attrib["layout-offset-in-bits"]) >= length:
                struct.remove(member)
    save(description, new)


def breaks(libraries: list[Path], include: Path, record: Path) -> list[str]:
    """What a program that was compiled against the record would trip over."""
    found = []
    with tempfile.TemporaryDirectory() as folder:
        now = Path(folder)
        write(libraries, include, now)
        for old in sorted(record.glob("*.abi")):
            if not (now / old.name).exists():
                found.append(f"{old.stem} is gone")
                continue
            forget_growth(old, now / old.name)
            words: list[str | Path] = ["abidiff", "--no-default-suppression", "--no-added-syms", old, now / old.name]
            report = subprocess.run(words, capture_output=True, encoding="utf-8", check=False)
            if report.returncode:
                found.append(f"{old.stem}:\n{report.stdout}{report.stderr}")
        constants = (now / CONSTANTS).read_text().splitlines()
    promised = (record / CONSTANTS).read_text().splitlines()
    return found + [f"changed or gone: {line}" for line in promised if line not in constants]


def main(verb: str, *paths: str) -> int:
    libraries = [Path(path) for path in paths]
    include, record = SOURCE_ROOT / "src/include", SOURCE_ROOT / "tests/abi/promised"
    if verb == "write":
        shutil.rmtree(record, ignore_errors=True)
        record.mkdir()
        write(libraries, include, record)
        return 0
    found = breaks(libraries, include, record)
    print("\n".join(found) if found else "the ABI keeps its promises")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
