"""Prints the constructs that no design of the first seeds has."""

import sys
from random import Random

sys.path.insert(0, sys.argv[1])
from generator.modules import generate  # noqa: E402
from generator.sequence_mistakes import part_halves  # noqa: E402
from generator.text import listing_of  # noqa: E402

WANTED = """
xindex> xi1> xi4> xi64> xbf16> xf32> aie.cascade_flow aie.get_stream aie.put_stream aie.bd_chain
{out_of_order} packet_id padValue memref.subview offset_parameter length_parameter
aiex.read_scratchpad_parameter aiex.dma_configure_task( aiex.configure @linger aie.trace.event
""".split()

modules = [generate(Random(seed)) for seed in range(200)]
texts = "".join(listing_of(module).text for module in modules)
drawn = {each: each in texts for each in WANTED}
drawn["long tasks"] = any(module.designs[0].is_long for module in modules)
drawn["generic form"] = any(module.is_generic for module in modules)
drawn["split out-of-order transfer"] = any(
    part_halves(True, Random(0), module.designs[0]) for module in modules
)
print("missing:", [each for each, is_drawn in drawn.items() if not is_drawn])
