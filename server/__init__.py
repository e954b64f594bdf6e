"""The application: command line, storage, HTTP and the display. Joins `rules` and `vision`."""
