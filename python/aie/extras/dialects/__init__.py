"""`arith` and `memref`, with builders that infer their types."""
