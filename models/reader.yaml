# A YOLO classifier for 48-pixel crops. Class 0 is "not a die"; classes 1 to 6 are top faces.
nc: 7
activation: torch.nn.ReLU()
backbone:
  - [-1, 1, Conv, [24, 5, 2]]
  - [-1, 1, Conv, [24, 3, 1]]
  - [-1, 1, Conv, [48, 3, 2]]
  - [-1, 1, Bottleneck, [48]]
  - [-1, 1, Conv, [96, 3, 2]]
  - [-1, 1, Bottleneck, [96]]
  - [-1, 1, Conv, [96, 3, 2]]
head:
  - [-1, 1, Classify, [nc]]
