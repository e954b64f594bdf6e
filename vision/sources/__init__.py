"""Where frames come from: files, webcams and streams."""

from vision.sources.files import VideoFile
from vision.sources.frame import Frame

__all__ = ["Frame", "VideoFile"]
