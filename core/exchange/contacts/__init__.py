"""Address books: vCard files and sheets of people."""
