"""Tests that drive the commands: files with RUN lines, checked by FileCheck."""

# ruff: noqa: F821 (lit supplies `config`)
import os
import subprocess

import lit.formats

config.name = "Tessera"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".mlir", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.join(config.source_dir, "test")
config.test_exec_root = os.path.join(config.build_dir, "test")
config.environment["PATH"] = os.pathsep.join(
    [os.path.join(config.build_dir, "bin"), config.llvm_tools_dir, os.environ["PATH"]]
)
config.environment["TESSERA_CACHE_DIR"] = os.path.join(config.test_exec_root, "cache")
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"
config.substitutions.append(("%llvm_includes", config.llvm_include_dir))
config.substitutions.append(("%root", config.source_dir))
config.substitutions.append(("%build", config.build_dir))
config.substitutions.append(("%python", config.python))

# With conda's packages, MLIR has no shared libraries, so its tools cannot start.
version = subprocess.run(
    "mlir-opt --version", shell=True, env=config.environment, capture_output=True
)
if version.returncode == 0:
    config.available_features.add("mlir-opt")
