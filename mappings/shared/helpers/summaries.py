"""The values of TensorBoard's event files, made from tensors and arrays."""

import io
import wave
from typing import Any

import framework
import numpy as np


def _logged_array(value: Any) -> Any:
    """Give the numbers to log as an array."""
    if isinstance(value, framework.Tensor):
        is_narrow = value.dtype == framework.bfloat16
        return (value.astype(framework.float32) if is_narrow else value).numpy()
    if isinstance(value, np.ndarray) or np.isscalar(value):
        return np.atleast_1d(value)
    raise NotImplementedError(f"Got {type(value)}, but a number, array or tensor is expected")


def _tensor_value(plugin: str, content: bytes, dtype: str, shape: Any, **data: Any) -> Any:
    """Give the fields of a value that one of TensorBoard's plugins shows."""
    sizes = {"dim": [{"size": size} for size in shape]} if shape else None
    return {
        "metadata": {"plugin_data": {"plugin_name": plugin, "content": content}},
        "tensor": {"dtype": dtype, "tensor_shape": sizes, **data},
    }


def _histogram_value(values: Any, bins: Any, max_bins: int | None) -> Any:
    """Count the values, and keep the buckets from one before the first count to the last."""
    numbers = _logged_array(values).astype(float).reshape(-1)
    if isinstance(bins, str) and bins == "tensorflow":
        edges = np.cumprod([1e-12] + [1.1] * 773)  # up to 1e20
        bins = np.concatenate([-edges[::-1], [0], edges])
    counts, limits = np.histogram(numbers, bins)
    if not counts.any():
        raise ValueError("The histogram is empty: there is no finite value to count")
    if max_bins is not None and len(counts) > max_bins:
        starts = np.arange(0, len(counts), len(counts) // max_bins)
        counts, limits = np.add.reduceat(counts, starts), np.append(limits[starts], limits[-1])
    first, last = np.flatnonzero(counts)[[0, -1]]
    totals = {"num": len(numbers), "sum": numbers.sum(), "sum_squares": numbers @ numbers}
    buckets = {"bucket": [0, *counts[first : last + 1]], "bucket_limit": limits[first : last + 2]}
    return {"histo": {"min": numbers.min(), "max": numbers.max(), **totals, **buckets}}


def _tiled(images: Any, columns: int) -> Any:
    """Lay out NHWC images in rows, filled up with black."""
    count, height, width, channels = images.shape
    padded = np.pad(images, [(0, -count % columns), (0, 0), (0, 0), (0, 0)])
    rows = padded.reshape(-1, columns, height, width, channels).swapaxes(1, 2)
    return rows.reshape(-1, columns * width, channels)


def _logged_pixels(images: Any, layout: str) -> Any:
    """Give bytes in NHWC order and in colour; anything but uint8 runs from 0 to 1."""
    array, layout = _logged_array(images), layout.upper()
    if array.ndim != len(layout):
        raise ValueError(f"an image of shape {array.shape} does not fit the format {layout}")
    full = layout + "".join(axis for axis in "NC" if axis not in layout)
    array = array.reshape(array.shape + (1,) * (4 - array.ndim))
    array = array.transpose([full.index(axis) for axis in "NHWC"])
    if array.dtype != np.uint8:
        array = (array.astype(np.float32) * 255).clip(0, 255).astype(np.uint8)
    return array.repeat(3, -1) if array.shape[-1] == 1 else array


def _image_value(frames: list[Any], kind: str = "PNG", **options: Any) -> Any:
    """Encode HWC bytes as a picture, or several as an animation."""
    from PIL import Image

    first, *rest = map(Image.fromarray, frames)
    first.save(file := io.BytesIO(), kind, save_all=bool(rest), append_images=rest, **options)
    sizes = dict(zip(("height", "width", "colorspace"), frames[0].shape, strict=True))
    return {"image": {**sizes, "encoded_image_string": file.getvalue()}}


def _audio_value(sound: Any, rate: int) -> Any:
    """Encode one channel from -1 to 1 as 16-bit WAV."""
    samples = _logged_array(sound).squeeze()
    if samples.ndim != 1:
        raise ValueError(f"a sound has one axis, and this one has the shape {samples.shape}")
    with wave.open(file := io.BytesIO(), "wb") as encoder:
        encoder.setparams((1, 2, rate, 0, "NONE", ""))
        encoder.writeframes((samples.clip(-1, 1) * 32767).astype("<i2").tobytes())
    sizes = {"sample_rate": rate, "num_channels": 1, "length_frames": len(samples)}
    return {
        "audio": {**sizes, "content_type": "audio/wav", "encoded_audio_string": file.getvalue()}
    }


def _precision_recall_value(labels: Any, scores: Any, thresholds: int, weights: Any) -> Any:
    """Count true and false positives and negatives at evenly spaced thresholds."""
    from tensorboard.plugins.pr_curve.plugin_data_pb2 import PrCurvePluginData

    thresholds = min(thresholds, 127)
    truth = _logged_array(labels).astype(float).reshape(-1)
    buckets = np.floor(_logged_array(scores) * (thresholds - 1)).reshape(-1)
    above = buckets >= np.arange(thresholds)[:, None]
    weight = 1 if weights is None else _logged_array(weights).reshape(-1)
    right, wrong = above @ (truth * weight), above @ ((1 - truth) * weight)
    rows = [right, wrong, wrong[0] - wrong, right[0] - right]
    rows += [right / np.maximum(1e-7, right + wrong), right / max(1e-7, right[0])]
    content = PrCurvePluginData(num_thresholds=thresholds).SerializeToString()
    return _tensor_value(
        "pr_curves", content, "DT_FLOAT", (6, thresholds), float_val=np.ravel(rows)
    )


def _hyperparameter_values(settings: dict[str, Any], metrics: Any, domains: Any) -> dict[str, Any]:
    """Give, by tag, the records that describe an experiment and open and close one run of it."""
    from tensorboard.plugins.hparams.plugin_data_pb2 import HParamsPluginData

    infos, values = [], {}
    for name, value in settings.items():
        if value is None:
            continue
        if not isinstance(value, str | int | float):
            value = float(_logged_array(value).reshape(-1)[0])
        is_text = isinstance(value, str)
        values[name] = {"string_value": value} if is_text else {"number_value": float(value)}
        infos.append({"name": name, "type": "DATA_TYPE_STRING" if is_text else "DATA_TYPE_FLOAT64"})
        if name in domains:
            infos[-1]["domain_discrete"] = domains[name]
    experiment = {"hparam_infos": infos, "metric_infos": [{"name": {"tag": m}} for m in metrics]}
    records: dict[str, Any] = {"experiment": experiment, "session_start_info": {"hparams": values}}
    records["session_end_info"] = {"status": "STATUS_SUCCESS"}
    tagged = {}
    for name, record in records.items():
        content = HParamsPluginData(**{name: record}).SerializeToString()
        plugin = {"plugin_name": "hparams", "content": content}
        tagged[f"_hparams_/{name}"] = {"metadata": {"plugin_data": plugin}}
    return tagged
