"""Reads the public headers, which keep to a small part of C so that any language can bind them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "include" / "deem"


class UnbindableError(Exception):
    """A header has a declaration outside that part of C."""


@dataclass(frozen=True)
class Type:
    base: str
    pointers: int = 0
    length: int = 0  # of an array


@dataclass(frozen=True)
class Variable:
    """A field or a parameter."""

    name: str
    type: Type


@dataclass(frozen=True)
class Function:
    name: str
    comment: str
    returns: Type
    parameters: list[Variable]


@dataclass(frozen=True)
class Struct:
    name: str
    comment: str
    fields: list[Variable]


@dataclass(frozen=True)
class Constant:
    name: str
    comment: str
    value: int


@dataclass(frozen=True)
class Enum:
    name: str  # of the integer type before it; empty for flags
    comment: str
    base: str
    constants: list[Constant]


@dataclass
class Header:
    name: str
    functions: list[Function] = field(default_factory=list)
    callbacks: list[Function] = field(default_factory=list)  # the types of function pointers
    structs: list[Struct] = field(default_factory=list)
    enums: list[Enum] = field(default_factory=list)
    handles: list[str] = field(default_factory=list)  # opaque structs
    aliases: dict[str, str] = field(default_factory=dict)  # integer types


COMMENT = r"/\*(?:(?!\*/).)*\*/"


def plain(comment: str | None) -> str:
    return " ".join(re.sub(r"^/\*|\*/$|\n *\*(?!/)", " ", comment or "").split())


def without_comments(code: str) -> str:
    return " ".join(re.sub(COMMENT, " ", code, flags=re.S).split())


def split(code: str, separator: str) -> list[str]:
    """Splits at the separators that are outside all brackets and comments."""
    parts, start, depth = [], 0, 0
    for token in re.finditer(rf"{COMMENT}|[(){{}}{separator}]", code, flags=re.S):
        depth += (token[0] in ("(", "{")) - (token[0] in (")", "}"))
        if token[0] == separator and not depth:
            parts.append(code[start : token.start()])
            start = token.end()
    return [part for part in [*parts, code[start:]] if without_comments(part)]


def declarations(text: str) -> Iterator[tuple[str, str]]:
    """Gives each declaration, after the comment on the lines right above it."""
    text = re.sub(r"#ifdef __cplusplus.*?#endif", "", text, flags=re.S)
    text = re.sub(r"^#.*", "", text, flags=re.M)
    for part in split(text, ";"):
        lead = re.match(rf"(?:\s*({COMMENT}))*(\s*)", part, flags=re.S)
        assert lead
        yield plain(lead[1] if lead[2] == "\n" else ""), part[lead.end() :]


class Reader:
    def __init__(self, name: str) -> None:
        self.header = Header(name)
        self.last_alias = ("", "")

    def refuse(self, code: str) -> UnbindableError:
        return UnbindableError(f"{self.header.name}: cannot bind `{without_comments(code)}`")

    def variable(self, code: str, owner: str = "") -> Variable:
        code = re.sub(r"\b(const|struct)\b ?", "", code).strip()
        if pointer := re.fullmatch(r"([^(]*)\(\*(\w+)\) ?(\(.*\))", code):
            name = f"{owner.removesuffix('_fn')}_{pointer[2]}_fn"
            self.header.callbacks.append(self.function(f"{pointer[1]} {name}{pointer[3]}", ""))
            return Variable(pointer[2], Type(name, 1))
        if found := re.fullmatch(r"(\w+)([ *]+)(\w+)(?:\[(\d+)\])?", code):
            return Variable(found[3], Type(found[1], found[2].count("*"), int(found[4] or 0)))
        raise self.refuse(code)

    def function(self, code: str, comment: str) -> Function:
        found = re.fullmatch(r"([^(]*)\((.*)\)", without_comments(code))
        if not found:
            raise self.refuse(code)
        head = self.variable(found[1])
        parameters = [self.variable(part, head.name) for part in split(found[2], ",") if part != "void"]
        return Function(head.name, comment, head.type, parameters)

    def enum(self, body: str, comment: str) -> Enum:
        constants = []
        pattern = rf"(?:({COMMENT})\s*)?(\w+) =\s*(\d+),?(?: *({COMMENT}))?\s*"
        rest = body.strip()
        while found := re.match(pattern, rest, flags=re.S):
            constants.append(Constant(found[2], plain(found[1] or found[4]), int(found[3])))
            rest = rest[found.end() :]
        if rest:
            raise self.refuse(rest)
        name, type_comment = self.last_alias
        if comment or not name:
            return Enum("", comment, "uint32_t", constants)
        return Enum(name, type_comment, self.header.aliases.pop(name), constants)

    def declare(self, comment: str, code: str) -> None:
        header, alias = self.header, ("", "")
        if code.startswith("DEEM_API"):
            header.functions.append(self.function(code.removeprefix("DEEM_API"), comment))
        elif found := re.fullmatch(r"typedef struct (\w+) \1", code):
            header.handles.append(found[1])
        elif found := re.fullmatch(r"typedef struct (\w+) \{(.*)\} \1", code, flags=re.S):
            fields = [self.variable(part, found[1]) for part in split(without_comments(found[2]), ";")]
            header.structs.append(Struct(found[1], comment, fields))
        elif found := re.fullmatch(r"typedef (u?int\d+_t) (\w+)", code):
            header.aliases[found[2]] = found[1]
            alias = (found[2], comment)
        elif found := re.fullmatch(r"enum \{(.*)\}", code, flags=re.S):
            header.enums.append(self.enum(found[1], comment))
        elif code.startswith("typedef"):
            header.callbacks.append(self.function(code.removeprefix("typedef"), comment))
        else:
            raise self.refuse(code)
        self.last_alias = alias


def read_header(name: str, text: str) -> Header:
    reader = Reader(name)
    for comment, code in declarations(text):
        reader.declare(comment, code)
    return reader.header


def read_headers() -> list[Header]:
    return [read_header(path.name, path.read_text(encoding="utf-8")) for path in sorted(FOLDER.glob("*.h"))]
