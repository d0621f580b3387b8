"""Reads programs without running them: what each builds on, what it names, and whether it is whole."""

import ast
import builtins
import re

from lessonkit.importer.pieces import Listing
from lessonkit.languages.python.session import exchanges_in, is_session
from lessonkit.languages.python.source import calls_print, statements
from lessonkit.portable.compare import screen_lines
from lessonkit.run.reading import parse

_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)
_BUILT_IN = frozenset(dir(builtins))
_FILE_NAME = re.compile(r"[^\n\0*?<>|:]{1,200}\.[A-Za-z]\w{0,7}")
_BLANK = re.compile(r"(?<![\w'\"])_{3,}(?![\w'\"])")
_ELISION = re.compile(r"\.\.\.|…|<[A-Za-z][\w -]*>|:(?:\s*+#)++\s*\Z|\A[ \t]*(?:elif|else|except)\b")


def is_fragment(code: str) -> bool:
    """Tells whether it shows that it is not whole, by a blank, a placeholder or an ellipsis."""
    bare = re.sub(r"""(["']).*?\1|(#).*""", r"\2", code)
    is_shown = _BLANK.search(bare) or (_ELISION.search(bare) and not statements(code))
    return bool(is_shown) and not is_session(code)


def python_of(listing: Listing) -> str:
    """Gives its code. For a session, that is the statements that do not fail."""
    if not is_session(listing.text):
        return listing.text
    sound = [each for each in exchanges_in(listing.text) if not re.search(r"(?m)^\w+Error\b", each.reply)]
    return "\n".join(exchange.statement for exchange in sound)


def may_show(code: str) -> bool:
    """Tells whether a run could show anything: it does more than import, define and assign."""
    quiet = (*_SCOPES, ast.Import, ast.ImportFrom, ast.Assign)
    return any(not isinstance(statement, quiet) for statement in statements(code)) or "input(" in code


def ends_with_a_value(code: str) -> bool:
    """Tells whether it shows its result only where a last expression is echoed, as in a notebook."""
    body = statements(code)
    return bool(body) and isinstance(body[-1], ast.Expr) and "print(" not in code and "input(" not in code


def file_names(code: str) -> set[str]:
    nodes = [
        inner
        for node in ast.walk(parse(code))
        if not calls_print(node)
        for inner in ast.iter_child_nodes(node)
    ]
    texts = [node.value for node in nodes if isinstance(node, ast.Constant)]
    return {text for text in texts if isinstance(text, str) and _FILE_NAME.fullmatch(text)}


def typed_lines(listing: Listing) -> list[str]:
    """Reads what was typed from the stated output, where it follows the program's prompts."""
    prompts = [prompt for _, prompt in re.findall(r"""\binput\((["'])(?:\\n)*(\S.*?)\1\)""", listing.text)]
    lines = screen_lines(listing.output or "")
    ends = [
        max((len(each) for each in prompts if line.startswith(each.rstrip())), default=0) for line in lines
    ]
    return [line[end:] for line, end in zip(lines, ends, strict=True) if end]


def link(listings: list[Listing], data: set[str]) -> None:
    """Sets each `uses` to the programs that last set or changed a name or a file that it lacks."""
    order = {listing: index for index, listing in enumerate(listings)}
    needs: dict[Listing, set[str]] = {}
    shown: dict[str, Listing] = {}
    hidden: dict[str, Listing] = {}
    for listing in (listing for listing in listings if not is_fragment(listing.text)):
        # Students' code builds on the teacher's only where nothing else has the name.
        supplier = shown | hidden if listing.role else hidden | shown
        needed, supplied = _names(python_of(listing), data)
        if listing.error and listing.error.startswith("NameError"):
            needed -= set(re.findall(r"'(\w+)'", listing.error)) or needed
        if needed - supplier.keys() - _BUILT_IN:
            needed.add("*")
        found = {supplier[name] for name in needed & supplier.keys()}
        # A function that it calls may change what that function needs.
        supplied |= {name for each in supplied & needed & supplier.keys() for name in needs[supplier[each]]}
        needs[listing] = needed & supplier.keys()
        listing.uses = sorted(found - {inner for used in found for inner in used.uses}, key=order.__getitem__)
        listing.needs_a_solution = any(used.role == "answer" or used.needs_a_solution for used in found)
        if not (listing.error or re.search(r"(?m)^\s*\.\.\.$", listing.text)):
            (hidden if listing.role else shown).update(dict.fromkeys(supplied, listing))
            hidden = {name: other for name, other in hidden.items() if listing.role or name not in supplied}


def given_to(solution: Listing) -> set[Listing]:
    """Finds the steps' programs that a solution builds on, by itself or through other hidden code."""
    given: set[Listing] = set()
    seen = [solution]
    for listing in seen:
        for used in listing.uses:
            if used.place == "step" and not used.role:
                given.add(used)
            elif used not in seen:
                seen.append(used)
    return given


def _names(code: str, data: set[str]) -> tuple[set[str], set[str]]:
    """Gives the names and files that code needs, and those that it sets or may change."""
    files = file_names(code) - data
    needed, bound, changed = set(files), set[str](), set(files)
    for statement in statements(code):
        nodes = list(ast.walk(statement))
        local = {name for node in nodes for name in _binds(node)}
        needed |= ((_names_in(statement) - local) | set().union(*map(_updates, nodes))) - bound
        if isinstance(statement, _SCOPES):
            bound.update(_binds(statement))
        else:
            bound |= local
            changed = changed.union(*map(_changes, nodes))
    return needed, bound | (changed - _BUILT_IN)


def _binds(node: ast.AST) -> list[str]:
    match node:
        case ast.Name(name, ast.Store()) | ast.arg(name) | ast.FunctionDef(name) | ast.ClassDef(name):
            return [name]
        case ast.alias(name, alias):
            return [alias or name.partition(".")[0]]
    return []


def _updates(node: ast.AST) -> set[str]:
    """Finds the names whose new value is made from the old one, as in `x = x + 1`."""
    if isinstance(node, ast.Assign):
        return _names_in(node.targets[0]) & _names_in(node.value)
    return _names_in(node.target) if isinstance(node, ast.AugAssign) else set()


def _changes(node: ast.AST) -> set[str]:
    match node:
        case ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store() | ast.Del()):
            return _names_in(node)
        case ast.Expr(ast.Call()) | ast.Call(ast.Name("next") | ast.Attribute(attr="pop" | "readline")):
            return set() if calls_print(node) else _names_in(node)
    return set()


def _names_in(node: ast.AST) -> set[str]:
    return {inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)}
