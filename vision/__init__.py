"""Frames in, dice out. Knows no game."""

import os

# Failures are reported in our own words, and these logs would show a stream's password.
os.environ.setdefault("OPENCV_LOG_LEVEL", "OFF")
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
# OpenCV's threads spin between frames, and gain nothing on pictures this small.
os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")
# ONNX Runtime would call Microsoft, and keep an id in the home folder, from its import on.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
