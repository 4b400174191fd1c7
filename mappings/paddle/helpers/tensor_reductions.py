"""Tensor methods that reduce, accumulate, sort or count."""

from typing import Any

import paddle

from .cumulative import cummax, cummin, cumprod, cumsum, diff, logcumsumexp
from .dispatch import _tensor_method
from .histograms import bincount, histc, histogram
from .norms import dist, norm, renorm
from .reductions import (
    all_of,
    amax,
    amin,
    aminmax,
    any_of,
    argmax,
    argmin,
    count_nonzero,
    hash_tensor,
    logsumexp,
    max_of,
    min_of,
    nanmean,
    nansum,
    prod,
    sum_of,
)
from .sorting import (
    argsort,
    kthvalue,
    median,
    mode,
    msort,
    nanmedian,
    sort,
    topk,
    unique,
    unique_consecutive,
)
from .statistics import corrcoef, cov, nanquantile, quantile, std, var
from .tensor_in_place import _in_place_method


@_tensor_method("mean")
def tensor_mean(self: paddle.Tensor, *args: Any, **kwargs: Any) -> paddle.Tensor:
    """Take NumPy's keywords, as torch does."""
    return self.mean(*args, **kwargs)


@_tensor_method("norm")
def tensor_norm(
    self: paddle.Tensor, p: Any = "fro", dim: Any = None, keepdim: bool = False, dtype: Any = None
) -> paddle.Tensor:
    """Treat several axes as one vector, where Paddle takes two for a matrix."""
    return norm(self, p, dim, keepdim, dtype=dtype)


@_tensor_method("unique_consecutive")
def tensor_unique_consecutive(
    self: paddle.Tensor, return_inverse: bool = False, return_counts: bool = False, dim: Any = None
) -> Any:
    """Shape the inverse like the input, and take bool and a 0-d tensor."""
    return unique_consecutive(
        self, return_inverse=return_inverse, return_counts=return_counts, dim=dim
    )


tensor_sum = _tensor_method("sum")(sum_of)

tensor_nansum = _tensor_method("nansum")(nansum)

tensor_nanmean = _tensor_method("nanmean")(nanmean)

tensor_prod = _tensor_method("prod")(prod)

tensor_logsumexp = _tensor_method("logsumexp")(logsumexp)

tensor_count_nonzero = _tensor_method("count_nonzero")(count_nonzero)

tensor_any = _tensor_method("any")(any_of)

tensor_all = _tensor_method("all")(all_of)

tensor_amax = _tensor_method("amax")(amax)

tensor_amin = _tensor_method("amin")(amin)

tensor_aminmax = _tensor_method("aminmax")(aminmax)

tensor_argmax = _tensor_method("argmax")(argmax)

tensor_argmin = _tensor_method("argmin")(argmin)

tensor_max = _tensor_method("max")(max_of)

tensor_min = _tensor_method("min")(min_of)

tensor_hash_tensor = _tensor_method("hash_tensor")(hash_tensor)

tensor_var = _tensor_method("var")(var)

tensor_std = _tensor_method("std")(std)

tensor_cov = _tensor_method("cov")(cov)

tensor_corrcoef = _tensor_method("corrcoef")(corrcoef)

tensor_quantile = _tensor_method("quantile")(quantile)

tensor_nanquantile = _tensor_method("nanquantile")(nanquantile)

tensor_dist = _tensor_method("dist")(dist)

tensor_renorm = _tensor_method("renorm")(renorm)

tensor_sort = _tensor_method("sort")(sort)

tensor_argsort = _tensor_method("argsort")(argsort)

tensor_msort = _tensor_method("msort")(msort)

tensor_topk = _tensor_method("topk")(topk)

tensor_kthvalue = _tensor_method("kthvalue")(kthvalue)

tensor_mode = _tensor_method("mode")(mode)

tensor_median = _tensor_method("median")(median)

tensor_nanmedian = _tensor_method("nanmedian")(nanmedian)

tensor_unique = _tensor_method("unique")(unique)


tensor_cumsum = _tensor_method("cumsum")(cumsum)

tensor_cumprod = _tensor_method("cumprod")(cumprod)

tensor_cummax = _tensor_method("cummax")(cummax)

tensor_cummin = _tensor_method("cummin")(cummin)

tensor_logcumsumexp = _tensor_method("logcumsumexp")(logcumsumexp)

tensor_diff = _tensor_method("diff")(diff)

tensor_bincount = _tensor_method("bincount")(bincount)

tensor_histc = _tensor_method("histc")(histc)

tensor_histogram = _tensor_method("histogram")(histogram)

tensor_cumsum_ = _in_place_method("cumsum_", cumsum)

tensor_cumprod_ = _in_place_method("cumprod_", cumprod)

tensor_renorm_ = _in_place_method("renorm_", renorm)
