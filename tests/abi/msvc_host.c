/* A program for MSVC's ABI that has no C library. It ends with 42 if the DLL works. */
#include <world/world.h>

int start(void);

/* The linker looks for this in any program that has a float. */
int _fltused;

int start(void)
{
    static lw_formula_desc desc;
    lw_formula *formula;
    lw_formula_desc_init(&desc, sizeof desc);
    desc.text = "x * y + z";
    if (lw_formula_create(NULL, &desc, &formula, NULL) != LW_OK)
        return 1;
    float value = lw_formula_point(formula, 5, 8, 2);
    lw_formula_destroy(formula);
    return (int)value;
}
