"""The wording of openers and greetings, in English and Chinese."""
