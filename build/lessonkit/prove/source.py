"""Reads Python source without running it. The source may have syntax errors: lessons teach those too."""

import ast
import re
from dataclasses import dataclass

from lessonkit.run.reading import parse

_STRING_OR_COMMENT = re.compile(
    r"""'''(?:\\.|.)*?'''|\"\"\"(?:\\.|.)*?\"\"\"|'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|\#[^\n]*""", re.S
)
_ARROW = re.compile(r"#\s*=>")
_INDENT = re.compile("^[ \t\xa0\u202f]+", re.M)


@dataclass(frozen=True, slots=True)
class Comment:
    """A `# => VALUE` comment."""

    line: int
    column: int
    """From 0."""
    text: str
    """All that follows the arrow."""

    @property
    def value(self) -> str:
        return re.split(r"(?<=\S)\s+#", self.text, maxsplit=1)[0]


def cleaned(source: str) -> str:
    """With plain line ends and no-break indents as spaces. Lines keep their numbers."""
    source = source.replace("\r\n", "\n").replace("\r", "\n")
    return _INDENT.sub(lambda indent: re.sub("[^\t]", " ", indent[0]), source).rstrip()


def split_comments(source: str) -> tuple[str, tuple[Comment, ...]]:
    """The source without its `# =>` comments, and those comments."""
    if "=>" not in source:
        return source, ()
    lines = source.split("\n")
    comments = []
    line, counted = 1, 0
    for token in _STRING_OR_COMMENT.finditer(source):
        if token[0].startswith("#") and (arrow := _ARROW.search(token[0])):
            start = token.start() + arrow.start()
            line, counted = line + source.count("\n", counted, start), start
            column = start - source.rfind("\n", 0, start) - 1
            comments.append(Comment(line, column, token[0][arrow.end() :].strip()))
            lines[line - 1] = lines[line - 1][:column].rstrip()
    return "\n".join(lines), tuple(comments)


def statements(source: str) -> list[ast.stmt]:
    """The top-level statements, or none if the source is not valid."""
    return parse(source).body


def first_lines(source: str) -> dict[int, int]:
    """For the last line of each simple statement, its first."""
    return {
        node.end_lineno or node.lineno: node.lineno
        for top in statements(source)
        for node in ast.walk(top)
        if isinstance(node, ast.stmt) and not hasattr(node, "body") and not isinstance(node, ast.Match)
    }


def swappable_lines(source: str) -> list[list[int]]:
    """Runs of neighbouring one-line assignments that call nothing and do not depend on each other."""
    runs: list[list[int]] = []
    for node in ast.walk(parse(source)):
        for body in getattr(node, "body", None), getattr(node, "orelse", None):
            written, read = set[str](), set[str]()
            for statement in body if isinstance(body, list) else ():
                parts = list(ast.walk(statement))
                if not _is_plain_assignment(statement, parts):
                    written = set()
                    continue
                names = [part for part in parts if isinstance(part, ast.Name)]
                writes = {name.id for name in names if isinstance(name.ctx, ast.Store)}
                touches = {name.id for name in names}
                if not written or touches & written or writes & read:
                    runs.append([])
                    written, read = set(), set()
                runs[-1].append(statement.lineno)
                written, read = written | writes, read | touches
    lines = source.split("\n")
    return [run for run in runs if len(run) > 1 and not any(";" in lines[number - 1] for number in run)]


def _is_plain_assignment(statement: ast.stmt, parts: list[ast.AST]) -> bool:
    acting = ast.Call | ast.Attribute | ast.Subscript | ast.Starred | ast.comprehension | ast.Yield
    one_line = statement.lineno == statement.end_lineno
    return isinstance(statement, ast.Assign) and one_line and not any(isinstance(p, acting) for p in parts)


def wrap_last_expression(source: str, before: str, after: str) -> str | None:
    """Puts text round the last statement, or gives None if that is not an expression."""
    body = statements(source)
    if not body or not isinstance(last := body[-1], ast.Expr):
        return None
    lines = source.encode().split(b"\n")  # Columns count bytes.
    end = (last.end_lineno or last.lineno) - 1
    for row, column, text in (end, last.end_col_offset, after), (last.lineno - 1, last.col_offset, before):
        lines[row] = lines[row][:column] + text.encode() + lines[row][column:]
    return b"\n".join(lines).decode()


def indented(source: str) -> str:
    """One level deeper, with the insides of long strings left alone."""
    pieces, done = [], 0
    for token in _STRING_OR_COMMENT.finditer(source):
        pieces += [source[done : token.start()].replace("\n", "\n    "), token[0]]
        done = token.end()
    return "    " + "".join(pieces) + source[done:].replace("\n", "\n    ")


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def imported_names(source: str) -> set[str]:
    """The top-level modules that the source imports."""
    found = re.findall(r"^[ \t]*(?:from +(\w+)|import +([\w., ]+))", source, re.M)
    return {name for pair in found for name in re.findall(r"(?:^|, *)(\w+)", "".join(pair))}


def always_true(expression: str) -> str:
    """What the expression is, if its form alone makes it true."""
    match statements(expression.strip()):
        case [ast.Expr(ast.Tuple([_, *_]) | ast.List([_, *_]))]:
            return "a list of values"
        case [ast.Expr(ast.Constant(str(text)))] if text:
            return "a string"
    return ""


def words_in(source: str) -> set[str]:
    return set(re.findall(r"\w+", source))
