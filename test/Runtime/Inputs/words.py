"""Writes its arguments to standard output as 32-bit words."""

import struct
import sys

values = [int(text, 0) for text in sys.argv[1:]]
sys.stdout.buffer.write(struct.pack(f"<{len(values)}i", *values))
