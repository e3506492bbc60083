"""Checks the screenshots of viewer.path, which are in the given folder."""
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Picture = NDArray[np.float64]

VISIBLE = 12  # of 255: a difference that the eye would notice


def changed(a: Picture, b: Picture) -> float:
    """The share of the pixels that differ."""
    return float((np.abs(a - b).max(axis=2) > VISIBLE).mean())


def blueness(picture: Picture) -> float:
    return float((picture[..., 2] - picture[..., 0]).mean())


def facts(shot: dict[str, Picture]) -> dict[str, bool]:
    height, width, _ = shot["day"].shape
    middle = np.s_[height // 3:2 * height // 3, width // 3:2 * width // 3]
    sky, ground = np.s_[:height // 8], np.s_[-height // 4:]
    left, right = np.s_[:, :width // 3], np.s_[:, -width // 3:]
    night, day = shot["night"], shot["day"]

    def differs(a: str, b: str, where: tuple[slice, slice] | slice = np.s_[:]) -> float:
        return changed(shot[a][where], shot[b][where])

    return {
        **{f"{name} is not blank": len(np.unique(picture.reshape(-1, 3), axis=0)) > 500
           for name, picture in shot.items()},
        "the planet is lit, and space is dark":
            shot["orbit"][middle].mean() > 50 and shot["orbit"][:, :width // 8].mean() < 10,
        "a clear sky is bluer than the ground": blueness(day[sky]) > blueness(day[ground]) + 20,
        "rain greys the sky": blueness(shot["rain"][sky]) < blueness(day[sky]) - 10,
        "night is darker than day": night.mean() < 0.6 * day.mean(),
        "lamps shine at night":
            bool(((night[..., 0] > 200) & (night[..., 0] > night[..., 2])).any()),
        "help is on the left": differs("help", "day", left) > 0.3 > differs("help", "day", right),
        "timings are on the right":
            differs("timings", "day", right) > 0.1 > differs("timings", "day", left),
        "an overlay colours the ground": differs("overlay", "day", ground) > 0.5,
        "flats show much the same view": differs("flats", "day") < 0.1,
        "a person tells their news": differs("met", "stranger", right) > 0.2,
        **{f"the ground is {name}": differs(name, "ground", middle) > 0.1
           for name in ("dug", "built", "blasted")},
        "undoing restores the picture": differs("undone", "ground") < 0.002,
    }


def main() -> int:
    shots = {path.stem: np.asarray(Image.open(path), dtype=np.float64)
             for path in Path(sys.argv[1]).glob("*.png")}
    checked = facts(shots)
    untrue = [fact for fact, holds in checked.items() if not holds]
    for fact in untrue:
        print(f"Not so: {fact}", file=sys.stderr)
    print(f"{len(shots)} screenshots; {len(checked) - len(untrue)} of {len(checked)} checks hold")
    return 1 if untrue else 0


if __name__ == "__main__":
    sys.exit(main())
