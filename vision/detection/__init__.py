"""One picture in, its dice out: where each lies, its face and its colour."""
