"""Prints C that compiles only while the headers still keep all that a release's did.

    assertions.py FOLDER_OF_RELEASED_HEADERS
"""
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "examples" / "bindings"))
from generator import headers, lua  # noqa: E402

api = headers.read(Path(sys.argv[1]))
print("#include <world/world.h>")
print("#define KEPT(test) _Static_assert(test, #test);")
print("#define BY_POINTER(narrow, wide) (sizeof(void *) == 4 ? narrow : wide)")
print("#define FIELD(type, name) ((type *)0)->name")
for name, value in api.constants.items():
    if not name.startswith("LW_VERSION_"):
        # Only a cast makes a floating constant fit for an assertion. All of them are whole.
        assert value == int(value)
        print(f"KEPT((long long){name} == {int(value)})")
for name, struct in api.structs.items():
    places = [f"BY_POINTER({a}, {b})" for a, b in zip(api.offsets(name, 4), api.offsets(name, 8))]
    print(f"KEPT(sizeof({name}) {'==' if struct.is_final else '>='} {places[-1]})")
    for member, start, end in zip(struct.fields, places, places[1:]):
        if member.name.startswith("reserved"):
            continue
        field = f"FIELD({name}, {member.name})"
        print(f"KEPT(offsetof({name}, {member.name}) == {start})")
        print(f"KEPT(sizeof({field}) == {end} - {start})")
        if not member.pointers:
            element = field + "[0]" * len(member.shape)
            print(f"KEPT(_Generic({element}, {member.type}: 1, default: 0))")
# A declaration that is made again must agree with the first.
for name, each in api.callbacks.items():
    print("typedef", lua.signature(each, f"(*{name})"))
for name, each in api.functions.items():
    print(lua.signature(each, name))
