"""torch.utils.tensorboard.SummaryWriter, on the tensorboard package alone."""

import math
import os
import platform
import time
import warnings
from pathlib import Path
from typing import Any

import numpy as np

from .summaries import (
    _audio_value,
    _histogram_value,
    _hyperparameter_values,
    _image_value,
    _logged_array,
    _logged_pixels,
    _precision_recall_value,
    _tensor_value,
    _tiled,
)
from .target import _FRAMEWORK


class SummaryWriter:
    """Writes the event files that torch's writes."""

    def __init__(
        self,
        log_dir: Any = None,
        comment: str = "",
        purge_step: int | None = None,
        max_queue: int = 10,
        flush_secs: int = 120,
        filename_suffix: str = "",
    ) -> None:
        run = f"{time.strftime('%b%d_%H-%M-%S')}_{platform.node()}{comment}"
        self.log_dir = log_dir or os.path.join("runs", run)
        self.max_queue, self.flush_secs = max_queue, flush_secs
        self.filename_suffix = filename_suffix
        self._files: dict[str, Any] = {}
        self._embeddings = ""
        self._file("")
        if purge_step is not None:
            self._event("", purge_step, None, file_version="brain.Event:2")
            self._event("", purge_step, None, session_log={"status": "START"})

    def _file(self, run: str) -> Any:
        from tensorboard.summary.writer.event_file_writer import EventFileWriter

        if run not in self._files:
            options = (self.max_queue, self.flush_secs, self.filename_suffix)
            self._files[run] = EventFileWriter(os.path.join(self.log_dir, run), *options)
        return self._files[run]

    def _event(self, run: str, step: Any, walltime: Any, **fields: Any) -> None:
        from tensorboard.compat.proto.event_pb2 import Event

        step = None if step is None else int(_logged_array(step).item())
        moment = time.time() if walltime is None else walltime
        self._file(run).add_event(Event(step=step, wall_time=moment, **fields))

    def _log(self, tag: str, value: Any, step: Any, walltime: Any, run: str = "") -> None:
        self._event(run, step, walltime, summary={"value": [{"tag": tag, **value}]})

    def get_logdir(self) -> Any:
        return self.log_dir

    def add_scalar(
        self,
        tag: str,
        scalar_value: Any,
        global_step: Any = None,
        walltime: Any = None,
        new_style: bool = False,
        double_precision: bool = False,
    ) -> None:
        number = float(_logged_array(scalar_value).item())
        value: Any = {"simple_value": number}
        if new_style:
            kind = "double" if double_precision else "float"
            value = _tensor_value(
                "scalars", b"", f"DT_{kind.upper()}", (), **{f"{kind}_val": [number]}
            )
        self._log(tag, value, global_step, walltime)

    def add_scalars(
        self, main_tag: str, tag_scalar_dict: Any, global_step: Any = None, walltime: Any = None
    ) -> None:
        for tag, number in tag_scalar_dict.items():
            value = {"simple_value": float(_logged_array(number).item())}
            self._log(main_tag, value, global_step, walltime, f"{main_tag.replace('/', '_')}_{tag}")

    def add_histogram(
        self,
        tag: str,
        values: Any,
        global_step: Any = None,
        bins: Any = "tensorflow",
        walltime: Any = None,
        max_bins: int | None = None,
    ) -> None:
        self._log(tag, _histogram_value(values, bins, max_bins), global_step, walltime)

    def add_image(
        self,
        tag: str,
        img_tensor: Any,
        global_step: Any = None,
        walltime: Any = None,
        dataformats: str = "CHW",
    ) -> None:
        images = _logged_pixels(img_tensor, dataformats)
        self._log(tag, _image_value([_tiled(images, min(len(images), 8))]), global_step, walltime)

    def add_images(
        self,
        tag: str,
        img_tensor: Any,
        global_step: Any = None,
        walltime: Any = None,
        dataformats: str = "NCHW",
    ) -> None:
        SummaryWriter.add_image(self, tag, img_tensor, global_step, walltime, dataformats)

    def add_figure(
        self,
        tag: str,
        figure: Any,
        global_step: Any = None,
        close: bool = True,
        walltime: Any = None,
    ) -> None:
        from matplotlib import pyplot
        from matplotlib.backends.backend_agg import FigureCanvasAgg

        images = []
        for item in figure if isinstance(figure, list) else [figure]:
            (canvas := FigureCanvasAgg(item)).draw()
            images.append(np.array(canvas.buffer_rgba())[..., :3])
            if close:
                pyplot.close(item)
        self.add_image(tag, np.stack(images), global_step, walltime, "NHWC")

    def add_video(
        self,
        tag: str,
        vid_tensor: Any,
        global_step: Any = None,
        fps: float = 4,
        walltime: Any = None,
    ) -> None:
        clips = _logged_array(vid_tensor)
        columns = 2 ** math.ceil(math.log2(len(clips)) / 2)
        frames = [_tiled(_logged_pixels(frame, "NCHW"), columns) for frame in clips.swapaxes(0, 1)]
        value = _image_value(frames, "GIF", duration=1000 / fps, loop=0)
        self._log(tag, value, global_step, walltime)

    def add_audio(
        self,
        tag: str,
        snd_tensor: Any,
        global_step: Any = None,
        sample_rate: int = 44100,
        walltime: Any = None,
    ) -> None:
        self._log(tag, _audio_value(snd_tensor, sample_rate), global_step, walltime)

    def add_text(
        self, tag: str, text_string: str, global_step: Any = None, walltime: Any = None
    ) -> None:
        value = _tensor_value("text", b"", "DT_STRING", [1], string_val=[text_string.encode()])
        self._log(f"{tag}/text_summary", value, global_step, walltime)

    def add_pr_curve(
        self,
        tag: str,
        labels: Any,
        predictions: Any,
        global_step: Any = None,
        num_thresholds: int = 127,
        weights: Any = None,
        walltime: Any = None,
    ) -> None:
        value = _precision_recall_value(labels, predictions, num_thresholds, weights)
        self._log(tag, value, global_step, walltime)

    def add_hparams(
        self,
        hparam_dict: Any,
        metric_dict: Any,
        hparam_domain_discrete: Any = None,
        run_name: str | None = None,
        global_step: Any = None,
    ) -> None:
        records = _hyperparameter_values(hparam_dict, metric_dict, hparam_domain_discrete or {})
        with SummaryWriter(os.path.join(self.log_dir, run_name or str(time.time()))) as run:
            for tag, value in records.items():
                run._log(tag, value, global_step, None)
            for tag, number in metric_dict.items():
                run.add_scalar(tag, number, global_step)

    def add_embedding(
        self,
        mat: Any,
        metadata: Any = None,
        label_img: Any = None,
        global_step: Any = None,
        tag: str = "default",
        metadata_header: Any = None,
    ) -> None:
        points, step = _logged_array(mat), str(global_step or 0).zfill(5)
        if points.ndim != 2 or any(
            len(x) != len(points) for x in (metadata, label_img) if x is not None
        ):
            raise ValueError("an embedding is a matrix, with one label or image for each row")
        place = f"{step}/" + "".join(f"%{ord(c):02x}" if c in "%/\\" else c for c in tag)
        (folder := Path(self.log_dir, place)).mkdir(parents=True, exist_ok=True)
        tables = {"tensors": [[x.item() for x in row] for row in points]}
        fields = [f"tensor_name: {_pbtxt(f'{tag}:{step}')}"]
        fields.append(f"tensor_path: {_pbtxt(f'{place}/tensors.tsv')}")
        if metadata is not None:
            labels = metadata.tolist() if hasattr(metadata, "tolist") else metadata
            tables["metadata"] = (
                [metadata_header, *labels] if metadata_header else [[x] for x in labels]
            )
            fields.append(f"metadata_path: {_pbtxt(f'{place}/metadata.tsv')}")
        for name, rows in tables.items():
            lines = ["\t".join(map(str, row)) + "\n" for row in rows]
            (folder / f"{name}.tsv").write_text("".join(lines), "utf-8")
        if label_img is not None:
            images = _logged_pixels(label_img, "NCHW")
            side = math.ceil(math.sqrt(len(images)))
            square = np.pad(images, [(0, side * side - len(images)), (0, 0), (0, 0), (0, 0)])
            picture = _image_value([_tiled(square, side)])["image"]["encoded_image_string"]
            (folder / "sprite.png").write_bytes(picture)
            sizes = f"single_image_dim: [{images.shape[2]}, {images.shape[1]}]"
            fields.append(f"sprite {{ image_path: {_pbtxt(f'{place}/sprite.png')} {sizes} }}")
        self._embeddings += f"embeddings {{ {' '.join(fields)} }}\n"
        Path(self.log_dir, "projector_config.pbtxt").write_text(self._embeddings, "utf-8")

    def add_graph(self, model: Any, *args: Any, **kwargs: Any) -> None:
        warnings.warn(
            f"TensorBoard cannot show a {_FRAMEWORK} model's graph, so none is logged", stacklevel=2
        )

    def flush(self) -> None:
        for file in self._files.values():
            file.flush()

    def close(self) -> None:
        while self._files:
            self._files.popitem()[1].close()

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *error: Any) -> None:
        self.close()


def _pbtxt(text: str) -> str:
    """Write a string in protobuf's text format."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
