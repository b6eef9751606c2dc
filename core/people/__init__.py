"""People, their notes and drafts, and who has gone quiet. Nothing here can reach the network."""
