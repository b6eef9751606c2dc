"""What other programs remember for an agent: MUSE Brain's store, and the reference memory server's file."""
