"""Making the locator and the reader. Needs the `train` extra."""

import os

# Left to itself, Ultralytics calls home and runs pip.
os.environ["YOLO_OFFLINE"] = "1"
os.environ["YOLO_AUTOINSTALL"] = "0"
