# For scripts that source $XILINX_XRT/setup.sh in bash. It keeps a device that was chosen before.
eval "$("$(dirname "${BASH_SOURCE[0]}")/../../../bin/tessera" env --sim --device "${TESSERA_DEVICE:-npu2}")"
