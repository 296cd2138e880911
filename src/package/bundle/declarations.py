"""Splits a C file into tokens, and finds the names that it declares outside functions.

It reads the text before the preprocessor does, so it sees every branch of an #if. It knows only
deem's own style of C, and what it misreads fails to compile.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

TOKEN = re.compile(
    r"""(?P<space>(?:[ \t]|\\\n|/\*.*?\*/|//[^\n]*)+)
      | \#[ \t]*include[^\n]* | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])*'
      | \.?\d(?:[eEpP][-+]|[\w.])* | \w+ | -> | \#\# | \.\.\. | .""",
    re.VERBOSE | re.DOTALL,
)
KEYWORDS = {"void", "int", "char", "float", "double", "bool", "sizeof", "const", "_Static_assert"}


@dataclass
class Token:
    text: str
    lead: str  # the spaces and comments before it
    is_member: bool = False


@dataclass
class Declarations:
    macros: set[str] = field(default_factory=set)
    types: set[str] = field(default_factory=set)  # with the constants of enums
    statics: set[str] = field(default_factory=set)
    defined: set[str] = field(default_factory=set)  # for other files to link to
    # The first token of each prototype and definition of a function that is not static.
    functions: list[tuple[str, Token]] = field(default_factory=list)


def tokens_of(text: str) -> list[Token]:
    tokens, lead = [], ""
    for match in TOKEN.finditer(text):
        if match["space"]:
            lead = match[0]
        else:
            tokens.append(Token(match[0], lead))
            lead = ""
    return tokens


def lines_of(tokens: list[Token]) -> Iterator[list[Token]]:
    line: list[Token] = []
    for token in tokens:
        line.append(token)
        if token.text == "\n":
            yield line
            line = []


def is_name(text: str) -> bool:
    return text.isidentifier() and text not in KEYWORDS


def statements_of(code: list[Token]) -> Iterator[list[Token]]:
    """A function ends with its body, and all else with a semicolon."""
    start, depth, is_body = 0, 0, False
    for at, token in enumerate(code):
        if token.text == "{" and not depth:
            is_body = code[at - 1].text == ")" and all(t.text != "=" for t in code[start:at])
        depth += (token.text in "{(") - (token.text in "})")
        if not depth and (token.text == ";" or (token.text == "}" and is_body)):
            yield code[start : at + 1]
            start = at + 1


def declarators_of(statement: list[Token]) -> Iterator[tuple[str, bool]]:
    """Each declared name, and whether it is a function's."""
    texts = [token.text for token in statement] + [""]
    depth, is_initializer = 0, False
    for at, text in enumerate(texts[:-1]):
        depth += (text in "{([") - (text in "})]")
        if not depth and text in "=,":
            is_initializer = text == "="
        is_macro = text.isupper() and texts[at + 1] not in "=["
        if is_initializer or not is_name(text) or is_macro:
            continue
        if not depth and texts[at + 1] in tuple("([=;,") and texts[at + 1 : at + 3] != ["(", "*"]:
            yield text, texts[at + 1] == "("
        elif depth == 1 and texts[at - 2 : at] == ["(", "*"] and texts[at + 1] in ")[":
            yield text, False


def read_braces(statement: list[Token], is_function: bool, found: Declarations) -> None:
    """Marks the members of structs, and finds tags and the constants of enums."""
    texts = [token.text for token in statement] + [""]
    openers: list[str] = []
    for at, text in enumerate(texts[:-1]):
        inner = openers[-1] if openers else ""
        if text == "{":
            is_tagged = is_name(texts[at - 1]) and texts[at - 2] in ("struct", "union", "enum")
            openers.append(texts[at - 1 - is_tagged])
            if is_tagged and not is_function:
                found.types.add(texts[at - 1])
        elif text in "([":
            openers.append("(*" if inner in ("struct", "union") and texts[at + 1] == "*" else text)
        elif text in "})]":
            openers.pop()
        elif inner == "enum" and texts[at - 1] in "{," and texts[at + 1] in "=,}":
            if not is_function and is_name(text):
                found.types.add(text)
        elif inner in ("struct", "union", "(*") and texts[at + 1] in ";,[:)":
            statement[at].is_member = True


def read_statement(statement: list[Token], found: Declarations) -> None:
    words = [token.text for token in statement]
    head = words[: words.index("{")] if "{" in words else words
    declarators = list(declarators_of(statement))
    has_body = words[-1] == "}"
    read_braces(statement, has_body, found)
    for name, is_function in declarators:
        if "typedef" in head or words[0] in ("struct", "union"):
            found.types.add(name)
        elif "static" in head:
            found.statics.add(name)
        elif is_function:
            found.functions.append((name, statement[0]))
            found.defined.update([name] if has_body else [])
        elif "extern" not in head:
            found.defined.add(name)


def declarations_of(tokens: list[Token]) -> Declarations:
    found, code = Declarations(), []
    for before, token in zip(tokens, tokens[1:], strict=False):
        token.is_member = before.text in (".", "->")
    for line in lines_of(tokens):
        if not line[0].text.startswith("#"):
            code += line[:-1]
        elif line[1].text == "define":
            found.macros.add(line[2].text)
    for statement in statements_of(code):
        read_statement(statement, found)
    return found
