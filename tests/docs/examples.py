"""Takes the C examples out of the manual.

    examples.py PAGE                           prints its whole program
    examples.py GIVEN OUTPUT DEPFILE FOLDER    writes every other example there as a function
"""
import re
import sys
from pathlib import Path


def blocks(page):
    text = page.read_text("utf-8")
    return [(text.count("\n", 0, match.start()) + 2, match[1])
            for match in re.finditer(r"^```c\n(.*?)^```", text, re.S | re.M)]


def fragments(given_path, pages):
    lines = re.sub(r"\n +", " ", given_path.read_text()).splitlines()
    given = dict(line.split(": ", 1) for line in lines if not line.startswith("#"))
    text = "#include <math.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"
    text += f"#include <world/world.h>\n{given['all']}\n"
    for page in pages:
        for line, code in blocks(page):
            if "int main(" not in code:
                name = f"{page.stem.replace('-', '_')}_{line}"
                text += (f"void {name}(void);\nvoid {name}(void)\n{{\n{given.get(page.stem, '')}\n"
                         f'{{\n#line {line} "{page}"\n{code}}}\n}}\n')
    return text


if len(sys.argv) == 2:
    print(*(code for _, code in blocks(Path(sys.argv[1])) if "int main(" in code), sep="")
else:
    given, output, depfile, folder = map(Path, sys.argv[1:])
    pages = sorted(folder.glob("*.md"))
    output.write_text(fragments(given, pages), "utf-8")
    names = (str(path).replace(" ", "\\ ") for path in [folder, *pages])
    depfile.write_text(f"{output}: {' '.join(names)}\n", "utf-8")
