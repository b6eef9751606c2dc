"""One `KindSpec` for each kind of record, in files named for the storage area: `AREA.py` or `AREA_SUBJECT.py`."""
