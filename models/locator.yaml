# A one-class YOLO detector with a single output at stride 8, for dice 14 to 80 pixels wide.
nc: 1
reg_max: 1
activation: torch.nn.ReLU()
backbone:
  - [-1, 1, Conv, [16, 3, 2]]
  - [-1, 1, Conv, [24, 3, 2]]
  - [-1, 1, Conv, [32, 3, 2]]
  - [-1, 1, Bottleneck, [32]]
  - [-1, 1, Conv, [64, 3, 2]]
  - [-1, 3, Bottleneck, [64]]
head:
  - [-1, 1, Conv, [32, 1, 1]]
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 3], 1, Concat, [1]]
  - [-1, 1, Conv, [32, 1, 1]]
  - [[-1], 1, Detect, [nc]]
