"""A person's brief has the minds' memories, however it is asked for."""


def test_the_python_brief_is_the_one_that_the_shell_gives(muse, line):
    muse.notes.add("Lin", "moving to Chengdu in March")
    muse.drafts.add("Lin", "How is the packing?")
    line("/mind remember prefers the window seat --about Lin")

    brief = muse.people.brief("Lin")

    assert [memory.content for memory in brief.memories] == ["prefers the window seat"]
    assert muse.to_json(brief) == line("/wechat brief Lin")


def test_a_brief_has_the_five_latest_memories_of_that_person_only(muse, line):
    muse.notes.add("Lin", "moving to Chengdu")
    muse.notes.add("Kai", "has a new job")
    hobbies = ["sails", "paints", "bakes bread", "keeps bees", "collects maps", "plays the cello"]
    for hobby in hobbies:
        line(f"/mind remember {hobby} --about Lin")

    assert [memory.content for memory in muse.people.brief("Lin").memories] == hobbies[:0:-1]
    assert not muse.people.brief("Kai").memories
