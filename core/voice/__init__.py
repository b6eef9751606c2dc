"""Speech to text and text to speech. It needs the `voice` extra; `offers.py` reads a transcript as plain words."""
