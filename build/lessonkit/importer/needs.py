"""Works out, without running them, which earlier programs and which files a program builds on."""

import ast
import builtins
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from lessonkit.importer.listings import Listing
from lessonkit.languages.python.source import calls_print, statements

_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)
_BUILT_IN = frozenset(dir(builtins))
_FILE_NAME = re.compile(r"[^\n\0*?<>|]{1,200}\.\w{1,8}")
_ANY_NAME = "*"


@dataclass
class Names:
    needed: set[str] = field(default_factory=set)
    bound: set[str] = field(default_factory=set)
    changed: set[str] = field(default_factory=set)
    """Objects that it alters in place."""
    deferred: set[str] = field(default_factory=set)
    """Globals that its functions read, whenever they are called."""
    changed_by_calls: set[str] = field(default_factory=set)
    imported: set[str] = field(default_factory=set)
    modules: set[str] = field(default_factory=set)
    files: set[str] = field(default_factory=set)


def names_in(code: str) -> Names:
    names = Names()
    for statement in statements(code):
        nodes = list(ast.walk(statement))
        local = {name for node in nodes for name in _binds(node)}
        local -= {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
        read = {node.id for node in nodes if isinstance(node, ast.Name)} - local
        changed = {name for node in nodes for name in _changes(node)}
        if isinstance(statement, _SCOPES):
            names.deferred |= read - _BUILT_IN
            names.changed_by_calls |= changed - local
        else:
            names.needed |= (read | _updated(nodes)) - names.bound - _BUILT_IN
            names.changed |= changed
        names.bound |= {name for node in _outside_scopes(statement) for name in _binds(node)}
        for node in nodes:
            if isinstance(node, ast.Import | ast.ImportFrom):
                names.imported |= set(_binds(node))
                modules = (
                    [node.module or ""] if isinstance(node, ast.ImportFrom) else [a.name for a in node.names]
                )
                names.modules |= {module.partition(".")[0] for module in modules}
            elif isinstance(node, ast.expr | ast.Assign | ast.keyword) and not calls_print(node):
                texts = [
                    child.value for child in ast.iter_child_nodes(node) if isinstance(child, ast.Constant)
                ]
                names.files |= {
                    text for text in texts if isinstance(text, str) and _FILE_NAME.fullmatch(text)
                }
    names.needed |= names.deferred - names.bound
    return names


def link(listings: list[Listing], names: dict[Listing, Names], data: set[str]) -> None:
    """Sets each `uses` to the latest sound programs that supply what it lacks, the files in `data` apart."""
    supplier: dict[str, Listing] = {}
    overridden: dict[str, int] = {}
    order = {listing: index for index, listing in enumerate(listings)}
    for listing in listings:
        own = names[listing]
        wanted = own.needed | (own.files - data)
        if listing.error and listing.error.startswith("NameError"):
            wanted -= set(re.findall(r"'(\w+)'", listing.error)) or wanted
        direct = {supplier[name] for name in wanted if name in supplier}
        wanted |= {name for used in direct for name in names[used].deferred} - own.bound
        wanted |= {_ANY_NAME} if own.needed - supplier.keys() else set()
        found = {supplier[name] for name in wanted if name in supplier}
        found -= {inner for used in found for inner in used.uses}
        listing.uses = [] if listing.unchecked else sorted(found, key=order.__getitem__)
        listing.rivals = {name: overridden[name] for name in sorted(wanted) if name in overridden}
        if not (listing.unchecked or listing.error or listing.piece.role):
            changed = own.changed | {name for used in direct for name in names[used].changed_by_calls}
            changed = {
                name for name in changed if name in supplier and name not in names[supplier[name]].imported
            }
            redefined = own.bound - own.needed - own.imported
            overridden |= {name: supplier[name].piece.line for name in redefined if name in supplier}
            supplier |= dict.fromkeys(own.bound | changed | (own.files - data), listing)


def _outside_scopes(statement: ast.stmt) -> Iterator[ast.AST]:
    waiting: list[ast.AST] = [statement]
    while waiting:
        yield (node := waiting.pop())
        if not isinstance(node, (*_SCOPES, ast.comprehension)):
            waiting += ast.iter_child_nodes(node)


def _binds(node: ast.AST) -> list[str]:
    match node:
        case ast.Name(name, ast.Store()) | ast.arg(name) | ast.FunctionDef(name) | ast.ClassDef(name):
            return [name]
        case ast.AsyncFunctionDef(name) | ast.ExceptHandler(name=str(name)) | ast.MatchAs(name=str(name)):
            return [name]
        case ast.Import(aliases) | ast.ImportFrom(names=aliases):
            return [alias.asname or alias.name.partition(".")[0] for alias in aliases]
    return []


def _updated(nodes: list[ast.AST]) -> set[str]:
    """Names whose new value is made from the old one, as in `x = x + 1`, unless they are set afresh too."""
    updated, fresh = set(), set()
    for node in nodes:
        if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            updated.add(node.target.id)
        elif isinstance(node, ast.Assign):
            targets = {name for target in node.targets for part in ast.walk(target) for name in _binds(part)}
            read = {part.id for part in ast.walk(node.value) if isinstance(part, ast.Name)}
            updated |= targets & read
            fresh |= targets - read
    return updated - fresh


def _changes(node: ast.AST) -> list[str]:
    parts: list[ast.expr] = []
    match node:
        case ast.Global(names):
            return names
        case ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store() | ast.Del()):
            parts = [node]
        case ast.Call(ast.Attribute(owner, "pop" | "popitem" | "read" | "readline" | "fit")):
            parts = [owner]
        case ast.Expr(ast.Call(function, arguments)) if not calls_print(node):
            parts = [*arguments, *([function] if isinstance(function, ast.Attribute) else [])]
    roots = []
    for part in parts:
        while isinstance(part, ast.Attribute | ast.Subscript):
            part = part.value
        roots += [part.id] if isinstance(part, ast.Name) else []
    return roots
