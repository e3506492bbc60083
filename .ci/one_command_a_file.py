"""Filters a compilation database so that clang-tidy reads each file once."""
import json
import sys


def main() -> None:
    chosen: dict[str, dict[str, str]] = {}
    for entry in json.load(sys.stdin):
        if entry["file"] not in chosen or "LWI_LEVEL_AVX2" in entry["command"]:
            chosen[entry["file"]] = entry
    json.dump(list(chosen.values()), sys.stdout)


if __name__ == "__main__":
    main()
