"""Finding the spec of a kind of record."""

from muse.core.discovery import find_declared, list_modules
from muse.core.kinds.spec import KindSpec, spec_for


def test_every_declared_spec_is_the_one_found_for_its_kind():
    specs = [spec for module in list_modules("kinds.specs") for spec in find_declared(module, KindSpec)]
    assert {"goal", "article", "person", "proposal", "memory"} <= {spec.kind.stored_as.noun for spec in specs}
    assert [spec.kind for spec in specs if spec_for(spec.kind) is not spec] == []
