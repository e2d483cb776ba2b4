"""Imports point down the table in docs/architecture.md."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "src" / "wordclass"
# These gather the public names, and so stand above the table.
ENTRY_POINTS = {"__init__", "__main__"}
# The exceptions that the page names: a method imports these when it is called.
LATE_IMPORTS = {
    ("doc.py", "analysis"),
    ("tagger.py", "analysis"),
    ("tagger.py", "integrations"),
}


def rows_of_the_table():
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    cells = re.findall(r"^\| (`.+?) \|", page, re.MULTILINE)
    return {name: row for row, cell in enumerate(cells) for name in re.findall(r"`(\w+)", cell)}


def imports_in(node, is_late=False):
    """Each module that is imported at run time, and whether only inside a function."""
    if isinstance(node, ast.Import):
        yield from ((alias.name, is_late) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield from ((f"{node.module}.{alias.name}", is_late) for alias in node.names)
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from imports_in(child, is_late or isinstance(node, ast.FunctionDef))


def parts_imported_by(path):
    source = path.read_text(encoding="utf-8")
    if path.suffix == ".pxd":
        found = [(name, False) for name in re.findall(r"^from (\S+) cimport", source, re.MULTILINE)]
    else:
        found = imports_in(ast.parse(source))
    for name, is_late in found:
        if match := re.match(r"(?:cython\.cimports\.)?wordclass\.(\w+)", name):
            yield match[1], is_late


def sources():
    for path in sorted([*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.pxd")]):
        place = path.relative_to(PACKAGE)
        if (part := Path(place.parts[0]).stem) not in ENTRY_POINTS:
            yield path, place.as_posix(), part


def test_the_table_lists_every_part_of_the_package():
    assert rows_of_the_table().keys() == {part for _, _, part in sources()}


def test_imports_point_down_the_table():
    rows = rows_of_the_table()

    upward = {
        (place, imported, is_late)
        for path, place, part in sources()
        for imported, is_late in parts_imported_by(path)
        if rows[imported] < rows[part]
    }

    assert upward == {(place, imported, True) for place, imported in LATE_IMPORTS}
