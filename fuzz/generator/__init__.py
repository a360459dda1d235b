"""Seeded designs, their expected results, and faulty variants of them."""
