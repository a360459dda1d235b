"""Modules and names that have moved or gone. `aie._imports` serves them on demand."""

#: An older module path, and the module that has its names.
MODULES = {
    "aie.dialects._aiex_enum_gen": "aie.dialects._aie_enum_gen",
    "aie.dialects._arith_enum_gen": "aie.dialects.arith",
    **{
        f"aie.dialects._{name}_ops_gen": f"aie.dialects.{name}"
        for name in ("arith", "func", "index", "memref", "scf")
    },
    "aie.extras.dialects.ext": "aie.extras.dialects",
    "aie.extras.dialects.ext.arith": "aie.extras.dialects.arith",
    "aie.extras.dialects.ext.func": "aie.helpers.dialects.func",
    "aie.extras.dialects.ext.memref": "aie.extras.dialects.memref",
    "aie.extras.dialects.ext.scf": "aie.helpers.dialects.scf",
    "aie.extras.dialects.func": "aie.helpers.dialects.func",
    "aie.extras.dialects.scf": "aie.helpers.dialects.scf",
    "aie.helpers.dialects.ext": "aie.helpers.dialects",
    "aie.helpers.dialects.ext.func": "aie.helpers.dialects.func",
    "aie.helpers.dialects.ext.scf": "aie.helpers.dialects.scf",
    "aie.helpers.npdtypes": "aie.helpers.util",
    "aie.iron.compile": "aie.utils.compile",
    "aie.iron.globalbuffer": "aie._eras.buffers",
    "aie.iron.hostruntime": "aie.utils.hostruntime",
    "aie.iron.hostruntime.tensor": "aie.utils.hostruntime.factories",
    "aie.iron.jit": "aie.utils.callabledesign",
    "aie.iron.localbuffer": "aie._eras.buffers",
    "aie.iron.placers": "aie._eras.placers",
    "aie.iron.runtime.taskgroup": "aie.iron.task",
    "aie.iron.tensor": "aie.utils.hostruntime.factories",
    "aie.utils.compile.jit.compileconfig": "aie.utils.compile.jit.compilabledesign",
    "aie.utils.compile.utils": "aie.utils.compile",
    "aie.utils.jit": "aie.utils.callabledesign",
    "aie.utils.trace_events": "aie.utils.trace.events",
    "aie.utils.trace_events.aie": "aie.utils.trace.events.aie1",
    "aie.utils.trace_events.aie2": "aie.utils.trace.events.aie2",
    "aie.utils.trace_events.aie2p": "aie.utils.trace.events.aie2p",
    "aie.utils.trace_events_enum": "aie.utils.trace.events",
    "aie.utils.xrt": "aie._eras.xrt",
}

#: For each module, its older names, and where each is now, as "module:name".
NAMES: dict[str, dict[str, str]] = {
    "aie.dialects.aiex": {"_as_i32": "aie._eras.placed:as_i32"},
    "aie.helpers.taplib.utils": {"ceildiv": "aie.iron:ceildiv"},
    "aie.iron": {
        "GlobalBuffer": "aie._eras.buffers:GlobalBuffer",
        "LocalBuffer": "aie._eras.buffers:LocalBuffer",
    },
    "aie.iron.algorithms": {
        f"{name}_typed": f"aie.iron.algorithms:{name}"
        for name in """
            for_each reduce transform transform_binary transform_parallel transform_parallel_binary
        """.split()
    },
    "aie.iron.device": {"NPU1Col4": "aie.iron.device:NPU1"},
    "aie.iron.device.device": {"NPU1Col4": "aie.iron.device:NPU1"},
    "aie.utils": {"ceildiv": "aie.iron:ceildiv"},
    "aie.utils.hostruntime": {"bfloat16_safe_allclose": "aie.utils.verify:bfloat16_safe_allclose"},
    "aie.utils.hostruntime.factories": {"Tensor": "aie.utils.hostruntime.tensor_class:Tensor"},
    "aie.utils.test": {
        name: f"aie._eras.host:{name}"
        for name in ("create_default_argparser", "init_xrt_load_kernel", "parse_args")
    },
    "aie.utils.trace": {
        "config_ctrl_pkts_aie": "aie._eras.control_packets:config_ctrl_pkts_aie",
        "configure_packet_ctrl_flow": "aie._eras.control_packets:configure_packet_ctrl_flow",
        "configure_packet_tracing_aie2": "aie._eras.trace:configure_packet_tracing_aie2",
        "configure_packet_tracing_flow": "aie._eras.trace:configure_packet_tracing_flow",
        "gen_trace_done_aie2": "aie._eras.trace:gen_trace_done_aie2",
        **{
            name: f"aie.utils.trace.events:{name}"
            for name in """
                CoreEvent GenericEvent MemEvent MemTileEvent MemTilePortEvent PacketType PortEvent
                ShimTileEvent ShimTilePortEvent
            """.split()
        },
    },
    "aie.utils.trace.events": {
        "PLEvent": "aie.utils.trace.events:ShimTileEvent",
        **{
            f"{unit}Event{arch}": f"aie.utils.trace.events.{arch.lower()}:{unit}Event"
            for unit in ("Core", "Mem", "MemTile", "ShimTile")
            for arch in ("AIE2", "AIE2P")
        },
    },
}

#: Older members of enums, and today's.
MEMBERS = {
    "AIEDevice.ipu": "npu1",
    "AIEDevice.npu": "npu1",
    "AIEDevice.npu1_4col": "npu1",
    "WireBundle.Ctrl": "TileControl",
}
