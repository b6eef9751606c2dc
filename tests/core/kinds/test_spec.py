"""Finding the spec of a kind of record."""

from muse.core.discovery import declared_in, modules_in
from muse.core.kinds.spec import KindSpec, spec_for


def test_every_declared_spec_is_the_one_found_for_its_kind():
    specs = [spec for module in modules_in("kinds.specs") for spec in declared_in(module, KindSpec)]
    assert {"goal", "article", "person", "proposal", "memory"} <= {spec.kind.stored_as.noun for spec in specs}
    assert [spec.kind for spec in specs if spec_for(spec.kind) is not spec] == []
