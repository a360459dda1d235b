// Makefiles compile this for the tables of lut_based_ops.h, which has none.
