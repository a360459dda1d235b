#!/bin/sh
# Runs $REAL, then flips a bit in the first byte of each file that --out=N=FILE names.
"$REAL" "$@" || exit
for argument; do
  case $argument in
  --out=*) python3 -c 'import pathlib, sys
path = pathlib.Path(sys.argv[1])
data = path.read_bytes()
path.write_bytes(bytes([data[0] ^ 1]) + data[1:])' "${argument##*=}" ;;
  esac
done
