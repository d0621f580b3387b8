"""Works out, without running them, what the programs need: earlier code, data files and packages."""

import ast
import sys
from importlib.metadata import packages_distributions

from lessonkit.importer.assets import Assets
from lessonkit.importer.emit import Keys
from lessonkit.languages.python.source import calls_print, statements
from lessonkit.portable.imports import imported_names


def code_keys(programs: list[str], assets: Assets) -> Keys:
    """Gives the lesson's `files`, `requires` and `notebook`."""
    modules = {module for code in programs for module in imported_names(code)} - sys.stdlib_module_names
    foreign = [module for module in modules if not assets.add_data(f"{module}.py")]
    for code in programs:
        for statement in statements(code):
            _take_files(statement, assets)
    projects = packages_distributions() if foreign else {}
    return {
        "files": sorted(assets.data),
        "requires": sorted({projects[module][0] for module in foreign if module in projects}),
        "notebook": "yes" if _share_names(programs) else "",
    }


def _take_files(node: ast.AST, assets: Assets) -> None:
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.Constant):
            _take_files(child, assets)
        elif isinstance(child.value, str) and "." in child.value and not calls_print(node):
            assets.add_data(child.value)


def _share_names(programs: list[str]) -> bool:
    """Tells whether a program reads a name that only an earlier one sets."""
    earlier: set[str] = set()
    for code in programs:
        read, bound = set(), set()
        for node in (node for statement in statements(code) for node in ast.walk(statement)):
            match node:
                case ast.Name(name, ast.Load()):
                    read.add(name)
                case ast.Name(name) | ast.FunctionDef(name) | ast.ClassDef(name) | ast.arg(name):
                    bound.add(name)
                case ast.alias(name, alias):
                    bound.add(alias or name.partition(".")[0])
        if (read - bound) & earlier:
            return True
        earlier |= bound
    return False
