class VisionError(Exception):
    """A file, camera or model cannot be used. The message says why, in words for people."""
