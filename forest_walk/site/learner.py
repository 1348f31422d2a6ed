"""Compiles the learner to WebAssembly, from the very LLVM code that Numba makes of it.

It runs as a program, `python -m forest_walk.site.learner FOLDER`, because Numba must be told
before it is imported to compile afresh and for no particular processor.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
from numba import types
from numba.np.numpy_support import as_dtype

from forest_core import warm_up
from forest_walk.site.browser.layout import CALLS, FIRST_ARGUMENT, LIBRARY

_TRIPLE = "wasm32-unknown-emscripten"
# Where a NumPy array keeps these three pointers, in bytes, on a 32-bit machine.
_DATA, _SHAPE, _STRIDES = 8, 16, 20


def write_learner(folder: Path) -> None:
    warm_up()
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(_TRIPLE).create_target_machine(opt=3, reloc="pic")
    calls, objects = {}, []
    for name, function in _entry_points().items():
        # One is also called with a narrower integer, from compiled code.
        signature = max(function.signatures, key=lambda given: given.count(types.int64))
        compiled = function.overloads[signature]
        objects.append(path := folder / f"{name}.o")
        code = function.inspect_llvm(signature)
        module = _alone(code, compiled.fndesc.llvm_func_name, name, signature, machine)
        path.write_bytes(machine.emit_object(module))
        calls[name] = {
            "arrays": [as_dtype(a.dtype).str for a in _flat(signature) if _is_array(a)],
            "takes": _format(signature),
            "gives": _format([compiled.signature.return_type]),
        }
    linker = [sys.executable, "-m", "ziglang", "wasm-ld", "-shared", "--experimental-pic"]
    options = ["--allow-undefined", "--strip-debug", *(f"--export=call_{name}" for name in calls)]
    subprocess.run([*linker, *options, "-o", folder / LIBRARY, *objects], check=True)
    (folder / CALLS).write_text(json.dumps(calls))
    for path in objects:
        path.unlink()


def _entry_points() -> dict[str, Any]:
    modules = [m for name, m in sys.modules.items() if name.startswith("forest_core.algorithm.")]
    found = [value for module in modules for value in vars(module).values()]
    return {f.__name__: f for f in found if getattr(f, "targetoptions", {}).get("nogil")}


def _alone(code: str, inner: str, name: str, signature: Any, machine: Any) -> Any:
    """Just that function, behind one that reads its arguments from a row of 8-byte slots."""
    code = re.sub(r'"target-(cpu|features)"="[^"]*"', "", code).replace("@numba_frexp", "@frexp")
    kinds = [str(given.type) for given in llvm.parse_assembly(code).get_function(inner).arguments]
    module = llvm.parse_assembly(code + _caller(inner, name, signature, kinds))
    module.triple, module.data_layout = _TRIPLE, str(machine.target_data)
    for value in [*module.functions, *module.global_variables]:
        if not value.is_declaration and value.name != f"call_{name}":
            value.linkage = "internal"
    builder = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options())
    passes = llvm.create_new_module_pass_manager()
    passes.add_global_dead_code_eliminate_pass()
    passes.run(module, builder)
    return module


def _caller(inner: str, name: str, signature: Any, kinds: list[str]) -> str:
    """Numba takes places for a result and an error, and then each array as its separate parts."""
    lines, names = [], count()

    def value(instruction: str) -> str:
        lines.append(f"{(made := f'%v{next(names)}')} = {instruction}")
        return made

    def at(base: str, offset: int) -> str:
        return value(f"getelementptr i8, ptr {base}, i32 {offset}")

    def load(kind: str, base: str, offset: int) -> str:
        return value(f"load {kind}, ptr {at(base, offset)}")

    def numbers(array: str, field: int, length: int) -> list[str]:
        row = load("ptr", array, field)
        return [value(f"sext i32 {load('i32', row, 4 * n)} to i64") for n in range(length)]

    passed = ["%slots", at("%slots", FIRST_ARGUMENT - 8)]
    for slot, given in zip(count(FIRST_ARGUMENT, 8), _flat(signature)):
        if not _is_array(given):
            passed.append(load(kinds[len(passed)], "%slots", slot))
            continue
        array, size = load("ptr", "%slots", slot), "1"
        for length in (shape := numbers(array, _SHAPE, given.ndim)):
            size = value(f"mul i64 {size}, {length}")
        passed += ["null", "null", size, str(as_dtype(given.dtype).itemsize)]
        passed += [load("ptr", array, _DATA), *shape, *numbers(array, _STRIDES, given.ndim)]
    arguments = ", ".join(f"{kind} {given}" for kind, given in zip(kinds, passed, strict=True))
    status = value(f'call i32 @"{inner}"({arguments})')
    return "\n".join([f"define i32 @call_{name}(ptr %slots) {{", *lines, f"ret i32 {status}", "}"])


def _flat(kinds: Any) -> Iterator[Any]:
    for kind in kinds:
        if isinstance(kind, types.BaseTuple):
            yield from _flat(kind)
        elif kind != types.none:
            yield kind


def _is_array(kind: Any) -> bool:
    return isinstance(kind, types.Array)


def _format(kinds: Any) -> str:
    """For the `struct` module."""
    letters = {types.float64: "d", types.boolean: "?7x"}
    return "<" + "".join(letters.get(kind, "q") for kind in _flat(kinds))


if __name__ == "__main__":
    write_learner(Path(sys.argv[1]))
