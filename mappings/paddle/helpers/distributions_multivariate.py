"""Distributions of vectors and matrices that have a covariance."""

import math
from typing import Any

import paddle

from .distribution_constraints import (
    constraint_corr_cholesky,
    constraint_greater_than,
    constraint_independent,
    constraint_lower_cholesky,
    constraint_positive,
    constraint_positive_definite,
    constraint_real,
    constraint_real_vector,
)
from .distribution_tools import (
    _as_floats,
    _diagonal_matrix,
    _either,
    _joint_shape,
    _log_gamma_noise,
    _normal_noise,
    _with_shape,
    lazy_property,
)
from .distributions import Distribution
from .operands import _converted


def _solve_lower(factor: paddle.Tensor, right: Any = None) -> paddle.Tensor:
    """Divide `right`, or else the identity, by a lower triangular matrix from the left."""
    right = paddle.eye(factor.shape[-1], dtype=factor.dtype) if right is None else right
    if right.stop_gradient and not factor.stop_gradient:
        right = right.detach().requires_grad_()  # or else Paddle's gradient of `factor` is garbage
    batch = _joint_shape(factor.shape[:-2], right.shape[:-2])
    factor, right = (_with_shape(x, [*batch, *x.shape[-2:]]) for x in (factor, right))
    return paddle.linalg.triangular_solve(factor, right, upper=False)


def _half_log_det(factor: paddle.Tensor) -> paddle.Tensor:
    """Give half the log determinant of a matrix from its Cholesky factor."""
    return factor.diagonal(0, -2, -1).log().sum(-1)


def _applied(matrix: paddle.Tensor, vector: paddle.Tensor) -> paddle.Tensor:
    """Multiply batches of matrices and of vectors, which Paddle's matmul cannot differentiate."""
    if matrix.ndim == 2 and vector.dtype == matrix.dtype:
        return vector @ matrix.mT
    return (matrix * vector.unsqueeze(-2)).sum(-1)


class _WithCovariance(Distribution):
    """A distribution that is given by a covariance, a precision or a Cholesky factor."""

    has_rsample = True
    _matrix_constraints = {
        "covariance_matrix": constraint_positive_definite,
        "precision_matrix": constraint_positive_definite,
        "scale_tril": constraint_lower_cholesky,
    }

    def _set_matrix(self, matrices: Any, batch: Any, rank: int, validate_args: Any) -> None:
        """The event is a vector or a matrix, by `rank`."""
        pairs = zip(self._matrix_constraints, matrices, strict=True)
        given = {name: matrix for name, matrix in pairs if matrix is not None}
        if len(given) != 1:
            raise ValueError("Give one of covariance_matrix, precision_matrix and scale_tril")
        name, matrix = given.popitem()
        batch = _joint_shape(batch, matrix.shape[:-2])
        setattr(self, name, matrix)
        Distribution.__init__(self, batch, matrix.shape[-rank:], validate_args)
        setattr(self, name, self._batched(matrix))
        if name == "precision_matrix":
            # With rows and columns reversed, the inverse of the factor is upper triangular.
            matrix = _solve_lower(paddle.linalg.cholesky(matrix.flip([-2, -1]))).mT.flip([-2, -1])
        self._factor = paddle.linalg.cholesky(matrix) if name == "covariance_matrix" else matrix

    def _batched(self, matrix: paddle.Tensor) -> paddle.Tensor:
        return _with_shape(matrix, [*self.batch_shape, *matrix.shape[-2:]])

    @lazy_property
    def scale_tril(self) -> paddle.Tensor:
        return self._batched(self._factor)

    @lazy_property
    def covariance_matrix(self) -> paddle.Tensor:
        return self._batched(self._factor @ self._factor.mT)

    @lazy_property
    def precision_matrix(self) -> paddle.Tensor:
        wide = self._factor.astype("float64")
        return self._batched(paddle.linalg.inv(wide @ wide.mT).astype(self._factor.dtype))


class _Gaussian(_WithCovariance):
    """What the full and the low-rank normal distributions share."""

    support = constraint_real_vector
    _family = "MultivariateNormal"
    mean = mode = property(lambda self: self.loc)

    def _log_normalizer(self) -> paddle.Tensor:
        return _half_log_det(self._factor) + self.event_shape[0] * math.log(2 * math.pi) / 2

    def _squared_distance(self, value: paddle.Tensor) -> paddle.Tensor:
        return (_applied(_solve_lower(self._factor), value - self.loc) ** 2).sum(-1)

    def log_prob(self, value: paddle.Tensor) -> paddle.Tensor:
        return -self._squared_distance(self._checked(value)) / 2 - self._log_normalizer()

    def entropy(self) -> paddle.Tensor:
        return _with_shape(self._log_normalizer() + self.event_shape[0] / 2, self.batch_shape)

    def _divergence(self, q: Any) -> paddle.Tensor:
        spread = (_solve_lower(q._factor, self._factor) ** 2).sum([-2, -1]) - self.event_shape[0]
        volume = _half_log_det(q._factor) - _half_log_det(self._factor)
        return (spread + q._squared_distance(self.loc)) / 2 + volume


class MultivariateNormal(_Gaussian, paddle.distribution.MultivariateNormal):
    """Has torch's members, and a `log_prob` that takes any batch."""

    arg_constraints = {"loc": constraint_real_vector, **_Gaussian._matrix_constraints}
    variance = property(lambda self: _with_shape((self._factor**2).sum(-1), self.loc.shape))

    def __init__(
        self,
        loc: paddle.Tensor,
        covariance_matrix: Any = None,
        precision_matrix: Any = None,
        scale_tril: Any = None,
        validate_args: Any = None,
    ) -> None:
        self.loc = _as_floats(loc)
        matrices = covariance_matrix, precision_matrix, scale_tril
        self._set_matrix(matrices, loc.shape[:-1], 1, validate_args)
        self.loc = _with_shape(self.loc, self._extended_shape())

    def rsample(self, sample_shape: Any = ()) -> paddle.Tensor:
        noise = _normal_noise(self._extended_shape(sample_shape), self.loc)
        return self.loc + _applied(self._factor, noise)


class LowRankMultivariateNormal(_Gaussian):
    """Paddle lacks it. Draws and densities need no matrix of full size."""

    arg_constraints = {
        "loc": constraint_real_vector,
        "cov_factor": constraint_independent(constraint_real, 2),
        "cov_diag": constraint_independent(constraint_positive, 1),
    }
    variance = property(lambda self: (self.cov_factor**2).sum(-1) + self.cov_diag)

    def __init__(
        self, loc: paddle.Tensor, cov_factor: Any, cov_diag: Any, validate_args: Any = None
    ) -> None:
        shape = _joint_shape(loc.shape, cov_factor.shape[:-1], cov_diag.shape)
        self.loc, self.cov_diag = _with_shape(loc, shape), _with_shape(cov_diag, shape)
        self.cov_factor = _with_shape(cov_factor, [*shape, cov_factor.shape[-1]])
        super().__init__(shape[:-1], shape[-1:], validate_args)
        self._weighted = (cov_factor / cov_diag.unsqueeze(-1)).mT
        identity = paddle.eye(cov_factor.shape[-1], dtype=cov_factor.dtype)
        self._core = paddle.linalg.cholesky(
            identity + self._weighted @ _with_shape(cov_factor, self._weighted.mT.shape)
        )

    @lazy_property
    def _factor(self) -> paddle.Tensor:
        low_rank = self.cov_factor @ self.cov_factor.mT
        return paddle.linalg.cholesky(low_rank + _diagonal_matrix(self.cov_diag))

    def _log_normalizer(self) -> paddle.Tensor:
        return _half_log_det(self._core) + (self.cov_diag * 2 * math.pi).log().sum(-1) / 2

    def _squared_distance(self, value: paddle.Tensor) -> paddle.Tensor:
        """By Woodbury's identity."""
        offset = value - self.loc
        explained = _applied(_solve_lower(self._core, self._weighted), offset)
        return (offset**2 / self.cov_diag).sum(-1) - (explained**2).sum(-1)

    def rsample(self, sample_shape: Any = ()) -> paddle.Tensor:
        shape = self._extended_shape(sample_shape)
        shared = _normal_noise([*shape[:-1], self.cov_factor.shape[-1]], self.loc)
        own = _normal_noise(shape, self.loc) * self.cov_diag.sqrt()
        return self.loc + _applied(self.cov_factor, shared) + own


def _half_steps(start: paddle.Tensor, count: int) -> paddle.Tensor:
    """List start, start - 1/2, ... along a new axis, as the multivariate gamma function needs."""
    return start.unsqueeze(-1) - paddle.arange(count, dtype=start.dtype) / 2


class Wishart(_WithCovariance, paddle.distribution.ExponentialFamily):
    """Paddle lacks it."""

    support = constraint_positive_definite
    _size = property(lambda self: self.event_shape[0])
    _df = property(lambda self: self.df[..., None, None])
    mean = property(lambda self: self._df * self.covariance_matrix)

    def __init__(
        self,
        df: Any,
        covariance_matrix: Any = None,
        precision_matrix: Any = None,
        scale_tril: Any = None,
        validate_args: Any = None,
    ) -> None:
        matrices = covariance_matrix, precision_matrix, scale_tril
        self._set_matrix(matrices, getattr(df, "shape", ()), 2, validate_args)
        self.df = _with_shape(_converted(df, self._factor.dtype), self.batch_shape)
        self._require(self.arg_constraints["df"], self.df, "df")

    @property
    def arg_constraints(self) -> Any:
        return {**self._matrix_constraints, "df": constraint_greater_than(self._size - 1)}

    @property
    def mode(self) -> paddle.Tensor:
        excess = self._df - self._size - 1
        return _either(excess > 0, excess, math.nan) * self.covariance_matrix

    @property
    def variance(self) -> paddle.Tensor:
        diagonal = self.covariance_matrix.diagonal(0, -2, -1)
        products = diagonal.unsqueeze(-1) * diagonal.unsqueeze(-2)
        return self._df * (self.covariance_matrix**2 + products)

    def rsample(self, sample_shape: Any = (), max_try_correction: Any = None) -> paddle.Tensor:
        """By Bartlett's decomposition, drawing again where rounding leaves a singular matrix."""
        shape, halves = self._extended_shape(sample_shape), _half_steps(self.df / 2, self._size)
        result, is_valid = None, paddle.zeros(shape[:-2], "bool")
        for _ in range(1 + (10 if max_try_correction is None else max_try_correction)):
            lengths = (2 * _log_gamma_noise(shape[:-1], halves).exp()).sqrt().astype(halves.dtype)
            root = _with_shape(self._factor, shape) @ (
                _normal_noise(shape, halves).tril(-1) + _diagonal_matrix(lengths)
            )
            drawn = root @ root.mT
            result = drawn if result is None else _either(is_valid[..., None, None], result, drawn)
            is_valid = self.support.check(result)
            if is_valid.all():
                break
        return result

    def _log_normalizer(self) -> paddle.Tensor:
        gammas = _half_steps(self.df / 2, self._size).lgamma().sum(-1)
        volume = _half_log_det(self._factor) + self._size * math.log(2) / 2
        return gammas + self.df * volume + math.comb(self._size, 2) * math.log(math.pi) / 2

    def log_prob(self, value: paddle.Tensor) -> paddle.Tensor:
        volume = (self.df - self._size - 1) * _half_log_det(
            paddle.linalg.cholesky(self._checked(value))
        )
        return volume - (self.precision_matrix * value).sum([-2, -1]) / 2 - self._log_normalizer()

    def entropy(self) -> paddle.Tensor:
        digammas = _half_steps(self.df / 2, self._size).digamma().sum(-1)
        volume = _half_log_det(self._factor) + (digammas + self._size * math.log(2)) / 2
        return (
            self._log_normalizer() - (self.df - self._size - 1) * volume + self.df * self._size / 2
        )


class LKJCholesky(Distribution, paddle.distribution.LKJCholesky):
    """Has torch's members, and takes a batch of concentrations."""

    arg_constraints = {"concentration": constraint_positive}
    support = constraint_corr_cholesky

    def __init__(self, dim: int, concentration: Any = 1.0, validate_args: Any = None) -> None:
        if dim < 2:
            raise ValueError("dim must be at least 2")
        self.dim, self.concentration = dim, _as_floats(concentration)
        super().__init__(self.concentration.shape, [dim, dim], validate_args)

    def sample(self, sample_shape: Any = ()) -> paddle.Tensor:
        """Give each row a random direction, and a length below the diagonal as torch does."""
        shape, eta = self._extended_shape(sample_shape), self.concentration.detach()
        rows = paddle.arange(self.dim, dtype=eta.dtype)
        below = _log_gamma_noise(shape[:-1], (rows - 0.5).abs())
        on = _log_gamma_noise(shape[:-1], _half_steps(eta + (self.dim - 1) / 2, self.dim))
        direction = _normal_noise(shape, on).tril(-1)
        unit = direction / (direction**2).sum(-1, keepdim=True).sqrt().clip(min=1e-30)
        diagonal = _either(rows == 0, 1, (on - below).sigmoid().sqrt().clip(min=1e-19))
        factor = unit * (below - on).sigmoid().sqrt().unsqueeze(-1) + _diagonal_matrix(diagonal)
        return factor.astype(eta.dtype)

    def log_prob(self, value: paddle.Tensor) -> paddle.Tensor:
        count = self.dim - 1
        shapes = _half_steps(self.concentration + (count - 1) / 2, count)
        logs = self._checked(value).diagonal(0, -2, -1)[..., 1:].log()
        powers = paddle.arange(count, 0, -1, shapes.dtype)
        volume = powers * (shapes.lgamma() - (shapes + 0.5).lgamma() + math.log(math.pi) / 2)
        return (2 * (shapes - 1) * logs - volume).sum(-1)
