"""python -m vision.training.to_onnx MODEL [HEIGHT WIDTH]: exports into the current folder."""

import sys

from ultralytics.models import YOLO

if __name__ == "__main__":
    model, *size_hw = sys.argv[1:]
    size = {"imgsz": [int(side) for side in size_hw]} if size_hw else {}
    YOLO(model).export(format="onnx", opset=17, **size)
