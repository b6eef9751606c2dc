def test_anchors_call_up_their_memories_in_the_order_of_the_text(mind):
    memory = mind.memories.observe("The tree by the gate")
    tea, flower = mind.anchors.create("tea"), mind.anchors.create("桂花", memory=memory.id)
    assert mind.anchors.check("桂花 TEA") == [(flower, memory), (tea, None)]
    assert mind.anchors.check("a team") == []


def test_the_same_anchor_is_kept_once_for_each_type(mind):
    first = mind.anchors.create("tea")
    assert mind.anchors.create("Tea") == first
    scent = mind.anchors.create("tea", "Scent")
    assert (mind.anchors.list(), mind.anchors.list("SCENT")) == ([first, scent], [scent])
