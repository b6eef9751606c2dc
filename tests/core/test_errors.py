import pickle

from muse.core.errors import AmbiguousError, MuseError, Remedy, UsageError


def test_the_message_names_each_remedy_as_a_command():
    error = MuseError(
        "That is gone.",
        Remedy("goals --all", "lists them"),
        Remedy("undo", "brings it back", arguments="7"),
        Remedy("muse restore", lead="Or run"),
    )
    assert str(error) == "That is gone. `goals --all` lists them, and `undo 7` brings it back. Or run `muse restore`."
    assert error.problem == "That is gone."
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


def test_usage_is_a_field_and_the_last_line():
    error = UsageError("No such flag.", usage="muse goal TITLE")
    assert (error.usage, str(error)) == ("muse goal TITLE", "No such flag.\nUsage: muse goal TITLE")


def test_the_first_ten_candidates_follow_the_remedy():
    error = AmbiguousError("Several fit.", [f"goal-{n}" for n in range(12)], Remedy("goals", "lists them"))
    lines = str(error).splitlines()
    assert (lines[0], lines[1], lines[-1]) == ("Several fit. `goals` lists them.", "  goal-0", "  and 2 more")


def test_a_flag_has_no_backticks_and_a_note_is_a_sentence_of_its_own():
    remedy = Remedy("--birthday", arguments="1990-08-15", lead="Give one,", verb="like", note="The year is optional.")
    assert str(MuseError("", remedy)) == "Give one, like --birthday 1990-08-15. The year is optional."


def test_added_context_keeps_the_remedies_and_the_candidates():
    listing, reject = Remedy("goals", "lists them"), Remedy("reject", arguments="proposal-1", lead="Or")
    error = MuseError("No goal fits.", listing).with_context("It failed:", reject)
    assert error.remedies == (listing, reject)
    assert str(error) == "It failed: No goal fits. `goals` lists them. Or `reject proposal-1`."
    assert "  goal-2" in str(AmbiguousError("Several fit.", ["goal-1", "goal-2"]).with_context("It failed:"))


def test_an_effect_may_begin_with_a_comma():
    assert str(MuseError("No.", Remedy("redo", ", or wait", lead="Use"))) == "No. Use `redo`, or wait."
