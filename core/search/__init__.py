"""One index over every kind of record, and the ranking that recalls memories."""
