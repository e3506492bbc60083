"""The grid of embed.c from Python.   embed.py "SECONDS RESULT" """
import sys
import time

import libworld as lw

native, result = sys.argv[1].split()
context = lw.context_create(lw.ContextDesc(threads=1, simd=lw.SIMD_AVX2))
noise = lw.noise_create(context, lw.NoiseDesc(octaves=6, scale=64))
grid = lw.NoiseGridDesc(count=[64, 64, 64])
best = float("inf")
for _ in range(1000):
    began = time.process_time()
    values = lw.noise_grid(noise, grid)
    best = min(best, time.process_time() - began)
assert values.view("u4")[-1, -1, -1] == int(result)
print(f"embed.python_overhead {best / float(native):.2f}  six octaves: {best * 1e6:.0f} us with a "
      f"new array, against {float(native) * 1e6:.0f} us")
