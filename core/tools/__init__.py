"""The tools that agents call: each declared once, on the same services as the palette."""
