"""Ultralytics training and export, set up for small models on a processor."""

import json
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, TypeAlias

import onnx
import torch
from ultralytics.models import YOLO
from ultralytics.models.yolo.classify import ClassificationTrainer
from ultralytics.models.yolo.detect import DetectionTrainer

from vision.geometry.crops import CROP_PX
from vision.training.crop_dataset import CropDataset
from vision.training.recipe import Round
from vision.training.shards import TILE_PX, Shard

READER_CLASSES = dict(enumerate(["not a die", "1", "2", "3", "4", "5", "6"]))
OnBatch: TypeAlias = Callable[[float], None] | None  # hears the share that is finished


class ReaderTrainer(ClassificationTrainer):
    def __init__(self, datasets: dict[str, CropDataset], overrides: dict[str, Any]) -> None:
        self.datasets = datasets
        super().__init__(overrides=overrides)

    def get_dataset(self) -> dict[str, Any]:
        splits = {"train": "train", "val": "val"}
        return {**splits, "nc": len(READER_CLASSES), "names": READER_CLASSES, "channels": 3}

    def build_dataset(self, img_path: str, mode: str = "train", batch: Any = None) -> CropDataset:
        return self.datasets[img_path]

    def final_eval(self) -> None:
        """Skipped: it would look for a folder of classes."""


def train_locator(
    start: Path,
    shards: Sequence[Shard],
    checks: Sequence[Shard],
    plan: Round,
    run: Path,
    on_batch: OnBatch = None,
) -> None:
    run.mkdir(parents=True, exist_ok=True)
    train, val = ([str(s.folder.resolve() / "images") for s in part] for part in (shards, checks))
    data = run / "data.yaml"
    data.write_text(json.dumps({"train": train, "val": val, "names": ["die"]}))
    settings = {
        **_settings(start, plan, run),
        "data": str(data),
        "epochs": plan.locator_epochs,
        "imgsz": TILE_PX,
        "batch": 16,
        "nbs": 16,
        "mosaic": 0,
        "scale": 0.15,
        "translate": 0.04,
        "flipud": 0.2,
        "hsv_h": 0.1,
        "hsv_s": 0.5,
        "bgr": 0.2,
        "cls": 1.0,
    }
    _fit(DetectionTrainer, settings, run, on_batch)


def train_reader(
    start: Path,
    shards: Sequence[Shard],
    checks: Sequence[Shard],
    plan: Round,
    run: Path,
    on_batch: OnBatch = None,
) -> None:
    """Mining teaches it most but leaves it doubting plain dice, so gentler epochs follow."""

    def fit(start: Path, run: Path, epochs: int, rate: float, mining: bool) -> None:
        datasets = {
            "train": CropDataset(shards, plan.crops_per_epoch, mining, plan.mirror_photos),
            "val": CropDataset(checks, max(1, plan.crops_per_epoch // 40), mining, False),
        }
        settings = {
            **_settings(start, plan, run),
            "data": "crops",
            "epochs": epochs,
            "lr0": rate,
            "imgsz": CROP_PX,
            "batch": 64,
        }
        _fit(partial(ReaderTrainer, datasets), settings, run, on_batch)

    rate = plan.learning_rate
    if plan.mining_epochs:
        fit(start, run / "mining", plan.mining_epochs, rate, mining=True)
        export(run / "mining", run / "mined")
        start, rate = run / "mined.pt", rate * 0.4
    fit(start, run, plan.reader_epochs, rate, mining=False)


def _settings(start: Path, plan: Round, run: Path) -> dict[str, Any]:
    return {
        "model": str(start),
        "project": str(run.parent.resolve()),
        "name": run.name,
        "exist_ok": True,
        "optimizer": "AdamW",
        "lr0": plan.learning_rate,
        "lrf": 0.02,
        "freeze": plan.frozen_layers,
        "momentum": 0.9,
        "weight_decay": 0.02,
        "warmup_epochs": 0.2,
        "warmup_bias_lr": 0.0,
        "device": "mps" if torch.backends.mps.is_available() else None,  # it finds CUDA by itself
        "amp": False,  # its check downloads a model
        "plots": False,
        "deterministic": False,
    }


def last_checkpoint(run: Path) -> Path:
    return run / "weights" / "last.pt"


def _fit(make_trainer: Any, settings: dict[str, Any], run: Path, on_batch: OnBatch) -> None:
    """Trains, or goes on from the last finished epoch, or finds nothing left to do."""
    last = last_checkpoint(run)
    if last.exists():
        epoch = torch.load(last, weights_only=False, map_location="cpu")["epoch"]
        if epoch in (-1, settings["epochs"] - 1):
            return
        settings |= {"resume": str(last)}
    torch.set_flush_denormal(True)
    trainer = make_trainer(overrides=settings)
    trainer.add_callback("on_train_start", _speed_up)
    if on_batch:
        batches = count(1)
        trainer.add_callback(
            "on_train_batch_end",
            lambda t: on_batch(next(batches) / (t.epochs * len(t.train_loader))),
        )
    trainer.train()


def _speed_up(trainer: Any) -> None:
    """Ultralytics offers these on GPUs only. Each makes a processor half as fast again."""
    if trainer.device.type != "cpu":
        return
    trainer.model.to(memory_format=torch.channels_last)
    # Older releases of PyTorch cannot say.
    capabilities: Callable[[], Any] = getattr(torch.cpu, "get_capabilities", dict)
    if capabilities().get("avx512_bf16"):
        predict = torch.autocast("cpu", torch.bfloat16)(trainer.model.predict)
        trainer.model.predict = lambda *args, **options: _as_float(predict(*args, **options))


def _as_float(output: Any) -> Any:
    """Losses need full precision."""
    if isinstance(output, dict):
        return {name: _as_float(value) for name, value in output.items()}
    return output.float() if isinstance(output, torch.Tensor) else output


def export(run: Path, target: Path, start: Path | None = None, share: float = 1) -> None:
    """Writes `target` as .pt and .onnx, with nothing in them about this machine.

    Its weights lie that `share` of the way from the checkpoint `start` to the run's.
    """
    trained = torch.load(last_checkpoint(run), weights_only=False, map_location="cpu")
    model = trained.get("ema") or trained["model"]
    if start and start.suffix == ".pt" and share < 1:
        before = torch.load(start, weights_only=False, map_location="cpu")["model"].state_dict()
        for name, weights in model.state_dict().items():
            if weights.is_floating_point():
                weights.copy_(torch.lerp(before[name].float(), weights.float(), share))
    size_px = trained["train_args"]["imgsz"]
    model.args = {"task": trained["train_args"]["task"], "imgsz": size_px}
    model.yaml["yaml_file"] = f"{target.name}.yaml"
    model.__dict__.pop("pt_path", None)
    checkpoint = target.with_suffix(".pt")
    target.parent.mkdir(parents=True, exist_ok=True)
    torch.save(
        {"model": model, "train_args": model.args, "version": trained["version"]}, checkpoint
    )
    exported = YOLO(checkpoint).export(format="onnx", imgsz=size_px, dynamic=True, opset=17)
    graph = onnx.load(exported)
    for node in graph.graph.node:
        node.ClearField("doc_string")
        node.ClearField("metadata_props")
    onnx.save(graph, exported)
