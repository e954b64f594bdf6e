"""Eight-bit copies of the models, which live frames are read with."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import onnx
from onnx import helper, numpy_helper
from onnx.utils import Extractor
from onnxruntime import quantization
from onnxruntime.quantization.quant_utils import add_pre_process_metadata

from vision.arrays import Floats, Picture
from vision.detection.networks import INT8, locator_input
from vision.geometry.crops import cut, reader_input
from vision.media.photos import open_photo
from vision.training.shards import Shard

SAMPLES = 1000
BATCH = 8
LOGITS = (-6, 4)  # of scores; bare table's go so low that 256 steps would be too coarse
INPUT = "images"  # as Ultralytics names it


def quantise(models: Path, shards: Sequence[Shard]) -> None:
    """The shards show what range each layer must cover."""
    samples = list(_samples(shards))
    locator, reader = (onnx.load(models / f"{name}.onnx") for name in ("locator", "reader"))
    distances, logits = _head(locator.graph)
    locator = Extractor(onnx.shape_inference.infer_shapes(locator)).extract_model(
        [INPUT], [distances, logits]
    )
    tiles = [locator_input(tile) for tile, _ in samples[::4]]
    locator = _quantised(locator, tiles, {INPUT: (0, 1), logits: LOGITS})
    _take_bytes(locator.graph)
    onnx.save(locator, models / f"locator{INT8}")
    reader = _quantised(reader, [reader_input(cut(tile, box)) for tile, box in samples], {})
    _pad_input(reader.graph)
    onnx.save(reader, models / f"reader{INT8}")


def _head(graph: onnx.GraphProto) -> list[str]:
    """The outputs of the last convolutions. Decoding all their cells would be wasted work."""
    convolutions = [node for node in graph.node if node.op_type == "Conv"]
    activated = {node.input[0] for node in graph.node if node.op_type == "Relu"}
    return [n.output[0] for n in convolutions if n.output[0] not in activated]


def _samples(shards: Sequence[Shard]) -> Iterator[tuple[Picture, Floats]]:
    listed = [
        (shard.folder / image, box)
        for shard in shards
        for image, box, *_ in json.loads(shard.index.read_text())
    ]
    for path, box in listed[:: 1 + len(listed) // SAMPLES]:
        yield open_photo(path), np.array(box)


class _Batches:
    def __init__(self, inputs: Sequence[Floats]) -> None:
        starts = range(0, len(inputs), BATCH)
        self._left = ({INPUT: np.stack(inputs[at : at + BATCH])} for at in starts)

    def get_next(self) -> dict[str, Floats] | None:
        return next(self._left, None)


def _quantised(
    model: onnx.ModelProto, inputs: Sequence[Floats], ranges: dict[str, tuple[int, int]]
) -> onnx.ModelProto:
    """What follows the last convolutions holds places and probabilities, and stays in floats."""
    fixed = {
        name: [{"rmin": np.float32(low), "rmax": np.float32(high)}]
        for name, (low, high) in ranges.items()
    }
    add_pre_process_metadata(model)  # the export has done that work, and it would warn otherwise
    with TemporaryDirectory() as folder:
        quantization.quantize_static(
            model,
            written := Path(folder) / "model.onnx",
            _Batches(inputs),
            quant_format=quantization.QuantFormat.QOperator,
            activation_type=quantization.QuantType.QUInt8,
            per_channel=True,
            reduce_range=True,  # full weights overflow on processors without VNNI
            nodes_to_quantize=_body(model.graph),
            extra_options={
                "CalibMovingAverage": True,  # so that no outlier sets a range
                "TensorQuantOverrides": fixed,
            },
        )
        quantised = onnx.load(written)
    quantised.ClearField("metadata_props")  # which would pass it off as an Ultralytics export
    return quantised


def _body(graph: onnx.GraphProto) -> list[str]:
    """The convolutions and pooling, and all that leads to them."""
    names, needed = [], set[str]()
    for node in reversed(graph.node):
        if node.op_type in ("Conv", "GlobalAveragePool") or needed.intersection(node.output):
            names.append(node.name)
            needed.update(node.input)
    return names + [node.name for node in graph.node if node.op_type == "Relu"]


def _take_bytes(graph: onnx.GraphProto) -> None:
    """Makes the locator take RGBA bytes, channels last."""
    _add_a_channel(graph)
    to_bytes = graph.node[0]
    to_bytes.CopyFrom(helper.make_node("Transpose", [INPUT], to_bytes.output, perm=(0, 3, 1, 2)))
    shape = ("batch", "height", "width", 4)
    graph.input[0].CopyFrom(helper.make_tensor_value_info(INPUT, onnx.TensorProto.UINT8, shape))


def _pad_input(graph: onnx.GraphProto) -> None:
    _add_a_channel(graph)
    graph.initializer.append(numpy_helper.from_array(np.array([0, 0, 0, 0, 0, 1, 0, 0]), "pads"))
    graph.node[0].input[0] = "padded"
    graph.node.insert(0, helper.make_node("Pad", [INPUT, "pads"], ["padded"]))


def _add_a_channel(graph: onnx.GraphProto) -> None:
    """To the first layer, which ignores it. ONNX Runtime is twice as fast on channels in fours."""
    kernels = next(tensor for tensor in graph.initializer if tensor.name == graph.node[1].input[3])
    wider = np.pad(numpy_helper.to_array(kernels), [(0, 0), (0, 1), (0, 0), (0, 0)])
    kernels.CopyFrom(numpy_helper.from_array(wider, kernels.name))
    graph.ClearField("value_info")
