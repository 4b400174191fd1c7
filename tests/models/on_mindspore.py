"""What measuring a model takes on MindSpore, which has no `backward` and no default dtype."""

from tests.models.measure import Measurement


def use_one_thread(ms):
    """Models run side by side, and MindSpore's idle threads spin."""
    ms.device_context.cpu.op_tuning.threads_num(1)
    ms.runtime.dispatch_threads_num(1)
    ms.runtime.launch_blocking()


def replace_in_mindspore(draws):
    """Lasts for the rest of the process. The helpers draw through these two functions."""
    import mindspore as ms

    def replace(name, draw):
        original = getattr(ms.ops, name)

        def replaced(*args, **kwargs):
            result = original(*args, **kwargs)
            return result if draws.building else ms.Tensor(draw(result.shape), result.dtype)

        setattr(ms.ops, name, replaced)

    replace("rand", draws.uniform)
    replace("randn", draws.normal)


def differentiated(ms, model, forward):
    """`forward` gives a loss and its results. Returns those, and the gradients by name."""
    weights = {key: p for key, p in model.named_parameters() if p.requires_grad}
    kept = []

    def loss():
        value, results = forward()
        kept.append(results)
        return value

    gradients = ms.grad(loss, None, list(weights.values()))()
    return kept[0], dict(zip(weights, gradients, strict=True))


class MindSporeMeasurement(Measurement):
    def _array(self, value):
        is_tensor = isinstance(value, self._framework.Tensor)
        return value.asnumpy().copy() if is_tensor else super()._array(value)

    def _built(self, phase):
        self._draws.start(phase, building=True)
        return self._build().to(getattr(self._framework, self._dtype))

    def _is_tracked(self, tensor):
        return tensor._requires_grad

    def _evaluated(self, model):
        return self._call(self._run, model, "evaluation")

    def _trained(self, model):
        def forward():
            results = self._call(self._train, model, "training")
            return self._loss(results), results

        return differentiated(self._framework, model, forward)
