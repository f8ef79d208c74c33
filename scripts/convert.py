"""Saves a stack in other programs' layouts, for the speed benchmark: convert.py IMAGE FOLDER"""

import pathlib
import sys

import numpy as np
import scipy.io
import tifffile

stack = tifffile.imread(sys.argv[1])
folder = pathlib.Path(sys.argv[2])
bands_last = np.ascontiguousarray(stack.transpose(1, 2, 0))
grey = {"photometric": "minisblack"}

tifffile.imwrite(folder / "deflate.tif", stack, compression="zlib", predictor=True, **grey)
tifffile.imwrite(folder / "tiled.tif", stack, tile=(256, 256), planarconfig="separate", **grey)
tifffile.imwrite(
    folder / "lzw-interleaved.tif", bands_last, compression="lzw", planarconfig="contig", **grey
)
np.save(folder / "cube.npy", bands_last)
scipy.io.savemat(folder / "cube.mat", {"cube": bands_last})
(folder / "bands").mkdir()
for number, band in enumerate(stack, 1):
    tifffile.imwrite(folder / "bands" / f"band{number}.tif", band)
