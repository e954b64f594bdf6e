"""Labelled dice scenes drawn with NumPy and OpenCV alone, for training, the demo and tests."""
