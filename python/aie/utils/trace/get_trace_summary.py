#!/usr/bin/env python3
"""Prints how many cycles the kernel calls in a timeline took."""

import argparse
import sys

from aie.utils.trace.utils import print_cycles_summary


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--input", required=True, help="the timeline, from parse.py")
    try:
        print_cycles_summary(parser.parse_args().input)
    except (OSError, ValueError) as error:
        sys.exit(f"{parser.prog}: error: {error}")


if __name__ == "__main__":
    main()
