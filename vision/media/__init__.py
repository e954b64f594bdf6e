"""Where pictures come from: photos, video files, webcams and streams."""

from vision.media.files import VideoFile
from vision.media.frame import Frame

__all__ = ["Frame", "VideoFile"]
