"""A C program that prints every struct's layout, which each binding must print too."""
from .headers import Interface


def program(api: Interface) -> str:
    lines = ["#include <stdio.h>", "#include <world/world.h>", "", "int main(void)", "{"]
    for name, struct in api.structs.items():
        lines.append(f'    printf("{name} %d\\n", (int)sizeof({name}));')
        lines += [f'    printf("{name}.{each.name} %d\\n", (int)offsetof({name}, {each.name}));'
                  for each in struct.fields]
    lines += [f'    puts("{name}");' for name in api.functions]
    return "\n".join(lines + ["    return 0;", "}", ""])
