"""The elementary transforms of random variables, and the choice of one for a constraint."""

import math
from typing import Any

import paddle

from .distribution_constraints import (
    _widened,
    constraint_corr_cholesky,
    constraint_interval,
    constraint_lower_cholesky,
    constraint_positive,
    constraint_positive_definite,
    constraint_real,
    constraint_real_vector,
    constraint_simplex,
    constraint_unit_interval,
)
from .distribution_tools import (
    _as_floats,
    _diagonal_matrix,
    _joint_shape,
    _log_sigmoid,
    _sum_last,
    logits_to_probs,
    tril_matrix_to_vec,
    vec_to_tril_matrix,
)
from .distribution_transforms import Transform


class _Increasing(Transform):
    """A rising map of each element, without parameters."""

    domain: Any = constraint_real
    bijective = True
    sign: Any = 1
    _settings: Any = ()


class ExpTransform(_Increasing, paddle.distribution.ExpTransform):
    """Has torch's interface."""

    codomain = constraint_positive
    _call = staticmethod(paddle.exp)
    _inverse = staticmethod(paddle.log)

    def log_abs_det_jacobian(self, x: paddle.Tensor, y: paddle.Tensor) -> paddle.Tensor:
        return x


class TanhTransform(_Increasing, paddle.distribution.TanhTransform):
    """Has torch's interface."""

    codomain = constraint_interval(-1.0, 1.0)
    _call = staticmethod(paddle.tanh)
    _inverse = staticmethod(paddle.atanh)

    def log_abs_det_jacobian(self, x: paddle.Tensor, y: paddle.Tensor) -> paddle.Tensor:
        return _log_sigmoid(2 * x) + _log_sigmoid(-2 * x) + math.log(4)


class SigmoidTransform(_Increasing, paddle.distribution.SigmoidTransform):
    """Has torch's interface, and never reaches 0 or 1."""

    codomain = constraint_unit_interval

    def _inside(self, y: paddle.Tensor) -> paddle.Tensor:
        return y.clip(paddle.finfo(y.dtype).tiny, 1 - paddle.finfo(y.dtype).eps)

    def _call(self, x: paddle.Tensor) -> paddle.Tensor:
        return self._inside(x.sigmoid())

    def _inverse(self, y: paddle.Tensor) -> paddle.Tensor:
        y = self._inside(y)
        return y.log() - (-y).log1p()

    def log_abs_det_jacobian(self, x: paddle.Tensor, y: paddle.Tensor) -> paddle.Tensor:
        return _log_sigmoid(x) + _log_sigmoid(-x)


class SoftplusTransform(_Increasing):
    """Paddle lacks it."""

    codomain = constraint_positive

    def _call(self, x: paddle.Tensor) -> paddle.Tensor:
        return x.clip(max=20).exp().log1p() + paddle.nn.functional.relu(x - 20)

    def _inverse(self, y: paddle.Tensor) -> paddle.Tensor:
        return y + (-(-y).expm1()).log()

    def log_abs_det_jacobian(self, x: paddle.Tensor, y: paddle.Tensor) -> paddle.Tensor:
        return _log_sigmoid(x)


class CumulativeDistributionTransform(_Increasing):
    """Paddle lacks it."""

    domain = property(lambda self: self.distribution.support)
    codomain = constraint_unit_interval
    _settings = None

    def __init__(self, distribution: Any, cache_size: int = 0) -> None:
        super().__init__(cache_size)
        self.distribution = distribution
        self._call, self._inverse = distribution.cdf, distribution.icdf

    def log_abs_det_jacobian(self, x: paddle.Tensor, y: paddle.Tensor) -> paddle.Tensor:
        return self.distribution.log_prob(x)


class AbsTransform(Transform, paddle.distribution.AbsTransform):
    """Has torch's interface, whose inverse is the positive branch alone."""

    domain, codomain, _settings = constraint_real, constraint_positive, ()
    _call = staticmethod(paddle.abs)

    def _inverse(self, y: paddle.Tensor) -> paddle.Tensor:
        return y


class PowerTransform(Transform, paddle.distribution.PowerTransform):
    """Has torch's interface."""

    domain = codomain = constraint_positive
    bijective = True
    sign = property(lambda self: self.exponent.sign())
    _settings = ("exponent",)

    def __init__(self, exponent: Any, cache_size: int = 0) -> None:
        super().__init__(cache_size)
        self.exponent = _as_floats(exponent)

    def _call(self, x: paddle.Tensor) -> paddle.Tensor:
        return x**self.exponent

    def _inverse(self, y: paddle.Tensor) -> paddle.Tensor:
        return y ** (1 / self.exponent)

    def log_abs_det_jacobian(self, x: paddle.Tensor, y: paddle.Tensor) -> paddle.Tensor:
        return (y / x * self.exponent).abs().log()

    def forward_shape(self, shape: Any) -> Any:
        return paddle.Size(_joint_shape(shape, self.exponent.shape))

    inverse_shape = forward_shape


class AffineTransform(Transform, paddle.distribution.AffineTransform):
    """Has torch's interface, and takes numbers."""

    loc: Any = None
    scale: Any = None
    bijective = True
    _settings = ("loc", "scale")

    def __init__(self, loc: Any, scale: Any, event_dim: int = 0, cache_size: int = 0) -> None:
        super().__init__(cache_size)
        self.loc, self.scale = (
            _as_floats(x) if isinstance(x, paddle.Tensor) else float(x) for x in (loc, scale)
        )
        self.domain = self.codomain = _widened(constraint_real, event_dim)

    @property
    def sign(self) -> Any:
        is_number = isinstance(self.scale, float)
        return (self.scale > 0) - (self.scale < 0) if is_number else self.scale.sign()

    def _call(self, x: paddle.Tensor) -> paddle.Tensor:
        return _as_floats(x) * self.scale + self.loc

    def _inverse(self, y: paddle.Tensor) -> paddle.Tensor:
        return (_as_floats(y) - self.loc) / self.scale

    def log_abs_det_jacobian(self, x: paddle.Tensor, y: paddle.Tensor) -> paddle.Tensor:
        return _sum_last((paddle.ones_like(x) * self.scale).abs().log(), self.event_dim)

    def forward_shape(self, shape: Any) -> Any:
        shapes = (getattr(x, "shape", ()) for x in (self.loc, self.scale))
        return paddle.Size(_joint_shape(shape, *shapes))

    inverse_shape = forward_shape


class ReshapeTransform(Transform, paddle.distribution.ReshapeTransform):
    """Has torch's interface."""

    bijective = True

    def __init__(self, in_shape: Any, out_shape: Any, cache_size: int = 0) -> None:
        super().__init__(cache_size)
        if math.prod(in_shape) != math.prod(out_shape):
            raise ValueError("The two shapes hold different numbers of elements")
        self.in_shape, self.out_shape = paddle.Size(list(in_shape)), paddle.Size(list(out_shape))
        self.domain = _widened(constraint_real, len(in_shape))
        self.codomain = _widened(constraint_real, len(out_shape))

    def _call(self, x: paddle.Tensor) -> paddle.Tensor:
        return x.reshape(self.forward_shape(x.shape))

    def _inverse(self, y: paddle.Tensor) -> paddle.Tensor:
        return y.reshape(self.inverse_shape(y.shape))

    def log_abs_det_jacobian(self, x: paddle.Tensor, y: paddle.Tensor) -> paddle.Tensor:
        return paddle.zeros(x.shape[: x.ndim - len(self.in_shape)], x.dtype)

    def forward_shape(self, shape: Any) -> Any:
        return paddle.Size([*shape[: len(shape) - len(self.in_shape)], *self.out_shape])

    def inverse_shape(self, shape: Any) -> Any:
        return paddle.Size([*shape[: len(shape) - len(self.out_shape)], *self.in_shape])


class SoftmaxTransform(Transform, paddle.distribution.SoftmaxTransform):
    """Has torch's interface."""

    domain, codomain, _settings = constraint_real_vector, constraint_simplex, ()
    _call = staticmethod(logits_to_probs)
    _inverse = staticmethod(paddle.log)


def _sum_before(x: paddle.Tensor) -> paddle.Tensor:
    """Sum the items that come before each one along the last axis."""
    return paddle.concat([paddle.zeros_like(x[..., :1]), x], -1).cumsum(-1)[..., :-1]


class StickBreakingTransform(Transform, paddle.distribution.StickBreakingTransform):
    """Has torch's interface."""

    domain, codomain, _settings = constraint_real_vector, constraint_simplex, ()
    bijective = True

    def _centre(self, x: paddle.Tensor) -> paddle.Tensor:
        """The logits are shifted by this, so that zeros give equal shares."""
        return paddle.arange(x.shape[-1], 0, -1, x.dtype).log()

    def _call(self, x: paddle.Tensor) -> paddle.Tensor:
        logits, zero = x - self._centre(x), paddle.zeros_like(x[..., :1])
        left = paddle.concat([zero, _log_sigmoid(-logits)], -1).cumsum(-1)
        shares = (paddle.concat([_log_sigmoid(logits), zero], -1) + left).exp()
        return shares.clip(min=paddle.finfo(x.dtype).tiny)

    def _inverse(self, y: paddle.Tensor) -> paddle.Tensor:
        taken = y[..., :-1]
        left = (1 - taken.cumsum(-1)).clip(min=paddle.finfo(y.dtype).tiny)
        return taken.log() - left.log() + self._centre(taken)

    def log_abs_det_jacobian(self, x: paddle.Tensor, y: paddle.Tensor) -> paddle.Tensor:
        return (_log_sigmoid(self._centre(x) - x) + y[..., :-1].log()).sum(-1)

    def forward_shape(self, shape: Any) -> Any:
        return shape[:-1] + type(shape)([shape[-1] + 1])

    def inverse_shape(self, shape: Any) -> Any:
        return shape[:-1] + type(shape)([shape[-1] - 1])


class CorrCholeskyTransform(Transform):
    """Paddle lacks it."""

    domain, codomain = constraint_real_vector, constraint_corr_cholesky
    bijective = True

    def _call(self, x: paddle.Tensor) -> paddle.Tensor:
        limit = 1 - paddle.finfo(x.dtype).eps
        partial = vec_to_tril_matrix(x.tanh().clip(-limit, limit), -1)
        lengths = (_sum_before((-partial * partial).log1p()) / 2).exp()
        return (partial + paddle.eye(partial.shape[-1], dtype=x.dtype)) * lengths

    def _inverse(self, y: paddle.Tensor) -> paddle.Tensor:
        left = tril_matrix_to_vec(1 - _sum_before(y * y), -1)
        return (tril_matrix_to_vec(y, -1) / left.sqrt()).atanh()

    def log_abs_det_jacobian(
        self, x: paddle.Tensor, y: paddle.Tensor, intermediates: Any = None
    ) -> paddle.Tensor:
        left = tril_matrix_to_vec(1 - _sum_before(y * y), -1)
        return (left.log() / 2 + _log_sigmoid(2 * x) + _log_sigmoid(-2 * x) + math.log(4)).sum(-1)

    def forward_shape(self, shape: Any) -> Any:
        return shape[:-1] + type(shape)([(math.isqrt(8 * shape[-1] + 1) + 1) // 2] * 2)

    def inverse_shape(self, shape: Any) -> Any:
        return shape[:-2] + type(shape)([math.comb(shape[-1], 2)])


class LowerCholeskyTransform(Transform):
    """Paddle lacks it."""

    domain, codomain, _settings = _widened(constraint_real, 2), constraint_lower_cholesky, ()

    def _call(self, x: paddle.Tensor) -> paddle.Tensor:
        return x.tril(-1) + _diagonal_matrix(x.diagonal(0, -2, -1).exp())

    def _inverse(self, y: paddle.Tensor) -> paddle.Tensor:
        return y.tril(-1) + _diagonal_matrix(y.diagonal(0, -2, -1).log())


class PositiveDefiniteTransform(Transform):
    """Paddle lacks it."""

    domain, codomain, _settings = _widened(constraint_real, 2), constraint_positive_definite, ()

    def _call(self, x: paddle.Tensor) -> paddle.Tensor:
        factor = LowerCholeskyTransform()(x)
        return factor @ factor.mT

    def _inverse(self, y: paddle.Tensor) -> paddle.Tensor:
        return LowerCholeskyTransform().inv(paddle.linalg.cholesky(y))
