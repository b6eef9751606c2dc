"""Who a mind is: cores, vows, anchors, loops, feelings, and the user's consent."""
