"""Times RichDEM's drainage of an SRTM tile; prints CPU seconds and the largest basin's cells."""
import sys
import time

import numpy as np
import richdem  # type: ignore


def main() -> None:
    heights = np.fromfile(sys.argv[1], ">i2").reshape(1201, 1201)
    best = float("inf")
    for _ in range(5):
        dem = richdem.rdarray(heights.astype(np.float32), no_data=-9999)
        dem.geotransform = [0, 1, 0, 0, 0, -1]
        start = time.process_time()
        # Without the epsilon its flats do not drain, and the accumulation stops at each.
        richdem.FillDepressions(dem, epsilon=True, in_place=True)
        cells = richdem.FlowAccumulation(dem, method="D8")
        best = min(best, time.process_time() - start)
    print(best, float(cells.max()))


if __name__ == "__main__":
    main()
