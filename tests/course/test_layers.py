"""Imports point one way, in the order of the table in docs/architecture.md."""

import re

from support import ROOT

LAYERS = """
    errors files course checks questions assignment run intake judge record pages export
    pool worker grading commands verify scaffold terminal demo nbgrader_route cli __main__
"""


def test_no_module_imports_a_later_layer():
    package, order = ROOT / "src/regcourse", LAYERS.split()
    backwards = []
    for path in set(package.rglob("*.py")) - {package / "__init__.py"}:
        own = order.index(path.relative_to(package).parts[0].removesuffix(".py"))
        used = re.findall(r"from regcourse(?:\.| import )(\w+)", path.read_text())
        backwards += [(path.name, name) for name in used if order.index(name) > own]
    assert backwards == []
