"""The source tree stays easy to enter: no import cycles, few loose files, one class to a name."""

import ast
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

ROOT = Path(__file__).parents[1]
FOLDERS = ("cli", "core", "server", "tui")
SOURCES = {
    path.relative_to(ROOT).as_posix(): ast.parse(path.read_bytes())
    for folder in FOLDERS
    for path in (ROOT / folder).rglob("*.py")
}


def test_no_import_cycle_even_inside_functions_or_for_types():
    graph = grimp.build_graph(*(f"muse.{folder}" for folder in FOLDERS), cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(SOURCES)


def test_at_most_ten_files_lie_loose_in_the_core():
    assert len(list((ROOT / "core").glob("*.py"))) <= 10


def test_no_two_public_classes_share_a_name():
    classes = Counter(node.name for tree in SOURCES.values() for node in tree.body if isinstance(node, ast.ClassDef))
    assert [name for name, count in classes.items() if count > 1 and not name.startswith("_")] == []


def test_every_source_file_starts_by_saying_what_it_does():
    assert [path for path, tree in SOURCES.items() if not ast.get_docstring(tree)] == []


def test_every_folder_of_tests_mirrors_a_source_folder():
    tested = {
        path.parent.relative_to(ROOT / "tests")
        for folder in FOLDERS
        for path in (ROOT / "tests" / folder).rglob("test_*.py")
    }
    assert [str(folder) for folder in tested if not (ROOT / folder).is_dir()] == []
