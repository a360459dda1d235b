"""Prints the constructs that no valid design of the first seeds has."""

import sys
from random import Random

sys.path.insert(0, sys.argv[1])
from generator.modules import generate  # noqa: E402
from generator.text import listing_of  # noqa: E402

WANTED = """
xindex> xi1> xi4> xi64> xbf16> xf32> aie.cascade_flow aie.get_stream aie.put_stream aie.bd_chain
{out_of_order} packet_id padValue memref.subview offset_parameter length_parameter
aiex.read_scratchpad_parameter aiex.dma_configure_task( aiex.configure @linger
""".split()

texts = "".join(listing_of(generate(Random(seed))).text for seed in range(200))
print("missing:", [each for each in WANTED if each not in texts])
