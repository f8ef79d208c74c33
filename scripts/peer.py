"""Times a peer to equal error, for the speed benchmark.

    peer.py frobenius|kl|tensor IMAGE RESULTS [AXIS LENGTHS]

RESULTS is NMF Unmix's results folder for the image. The goal is an error within 0.1% of the best
known: that of those results, after the peer has polished them on all pixels. Prints the peer's
seconds, 1 if it reached the goal before its time was up or else 0, and our error over the best.
"""

import sys
import time
import warnings

import numpy as np
import tifffile
from sklearn.decomposition import NMF

WITHIN = 1.001
MOST_SECONDS = 30
STEP = 5


def as_pixels_by_bands(path):
    stack = tifffile.imread(path)
    return np.ascontiguousarray(stack.reshape(len(stack), -1).T, dtype=np.float32)


def time_nmf(x, maps, spectra, **settings):
    def fit(iterations, start=None):
        init = "custom" if start else None
        model = NMF(len(spectra), init=init, max_iter=iterations, tol=0, random_state=0, **settings)
        h, w = start or (None, None)
        h = model.fit_transform(x, W=h, H=w)
        return (h, model.components_), error(h, model.components_)

    def error(h, w):
        total = 0.0
        for first in range(0, len(x), 8192):
            part = x[first : first + 8192].astype(float)
            model = np.maximum(h[first : first + 8192].astype(float) @ w, 1e-9)
            if settings:
                total += (part * np.log(np.maximum(part, 1e-9) / model) - part + model).sum()
            else:
                total += ((part - model) ** 2).sum()
        return np.sqrt(total)

    ours = error(maps, spectra)
    best = min(ours, fit(10, (maps.copy(), spectra.copy()))[1])
    # Find, in steps of a tenth, the most iterations that are too few. Timing those favours the peer.
    too_few, step, factors = 0, STEP, None
    began = time.perf_counter()
    while time.perf_counter() - began < MOST_SECONDS:
        factors, loss = fit(step, factors)
        if loss <= WITHIN * best:
            break
        too_few += step
        step = max(STEP, too_few // 10)
    model = NMF(len(spectra), max_iter=max(1, too_few), tol=0, random_state=0, **settings)
    began = time.perf_counter()
    model.fit_transform(x)
    return time.perf_counter() - began, loss <= WITHIN * best, ours / best


def time_tensor(x, maps, spectra, lengths):
    from tensorly.decomposition import non_negative_parafac_hals as hals

    tensor = x.reshape(len(x), *lengths).astype(float)  # In floats it misjudges its own error.
    ours = np.linalg.norm((x - maps @ spectra).astype(float)) / np.linalg.norm(x.astype(float))
    iterations = STEP
    while True:
        began = time.perf_counter()
        _, errors = hals(
            tensor, len(spectra), iterations, "random", tol=1e-30, random_state=0, return_errors=True
        )
        seconds = time.perf_counter() - began
        good = [i for i, error in enumerate(errors) if error <= WITHIN * min(ours, min(errors))]
        if good or len(errors) < iterations or seconds > MOST_SECONDS / 3:
            share = (good[0] + 1) / len(errors) if good else 1
            return seconds * share, bool(good), ours / min(ours, min(errors))
        iterations *= 3


def main(task, image, results, *lengths):
    warnings.simplefilter("ignore")
    x = np.maximum(as_pixels_by_bands(image), 0)
    maps = as_pixels_by_bands(f"{results}/abundances.tif")
    table = np.loadtxt(f"{results}/endmembers.csv", delimiter=",", skiprows=1, encoding="utf-8")
    spectra = np.ascontiguousarray(table[:, 1:].T, dtype=np.float32)
    if task == "tensor":
        seconds, reached, excess = time_tensor(x, maps, spectra, [int(n) for n in lengths])
    elif task == "kl":
        kl = {"solver": "mu", "beta_loss": "kullback-leibler"}
        seconds, reached, excess = time_nmf(x, maps, spectra, **kl)
    else:
        seconds, reached, excess = time_nmf(x, maps, spectra)
    print(seconds, int(reached), excess)


if __name__ == "__main__":
    main(*sys.argv[1:])
