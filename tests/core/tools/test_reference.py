from docs.reference.tools import PAGE, tools_page


def test_the_reference_matches_the_declarations():
    assert PAGE.read_text("utf-8") == tools_page(), "Run `python -m docs.reference.tools`."
