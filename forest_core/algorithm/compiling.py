"""How the functions of this folder are compiled. None of it is needed to follow the algorithm.

Plain `numba.njit` gives the same forests, but takes about three times as long to compile, and a new
user waits for that. Most of this file is there to save that time.
"""

import hashlib
import pickle
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import CompileResultCacheImpl, FunctionCache
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.serialize import dumps
from numba.core.types.misc import unliteral
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])

_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_VERSION = hashlib.sha256(_SOURCES).hexdigest()[:12]


def compiled(function: Function) -> Function:
    """Compile a function that Python calls, and keep the result on disk."""
    return _cached(_njit(function, _Compact, nogil=True))


def helper(function: Function) -> Function:
    """Compile a function that only compiled code calls, as a part of its caller."""
    return _njit(function, _Part, no_cpython_wrapper=True)


@intrinsic  # type: ignore[untyped-decorator]
def multiply_add(typing: Any, a: Any, b: Any, c: Any) -> Any:
    """a * b + c, rounded only once: `math.fma`, which Numba lacks."""
    real = numba.float64
    return real(real, real, real), lambda _, builder, __, args: builder.fma(*args)


def _njit(function: Function, library: Any, **options: bool) -> Function:
    class Pipeline(Compiler):  # type: ignore[misc]
        def define_pipelines(self) -> Any:
            self.state.library = library(self.state.targetctx.codegen(), function.__name__)
            self.state.library.enable_object_caching()
            return super().define_pipelines()

    # Numba names a cache file after the function, and misses edits to callees in other files.
    function.__qualname__ += f"_{_VERSION}"
    dispatcher = numba.njit(
        function,
        pipeline_class=Pipeline,
        _nrt=False,  # code that never allocates need not count references
        error_model="numpy",
        forceinline=True,
        no_cfunc_wrapper=True,
        no_rewrites=True,
        **options,
    )
    # Compile once for all whole numbers, and not again for each constant that is passed.
    template = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, kws: template([*map(unliteral, args)], kws)
    return cast(Function, dispatcher)


def _cached(dispatcher: Function) -> Function:
    with suppress(RuntimeError):  # no folder can be written to, so every start compiles
        vars(dispatcher)["_cache"] = _Cache(vars(dispatcher)["py_func"])
    return dispatcher


class _Checksummed(CompileResultCacheImpl):  # type: ignore[misc]
    """Damaged machine code would crash the process. zlib checks what it unpacks."""

    def reduce(self, result: Any) -> bytes:
        return zlib.compress(dumps(super().reduce(result)), level=0)

    def rebuild(self, context: Any, payload: bytes) -> Any:
        return super().rebuild(context, pickle.loads(zlib.decompress(payload)))


class _Cache(FunctionCache):  # type: ignore[misc]
    """As `cache=True`, but a damaged file or a full disk only costs the time to compile."""

    _impl_class = _Checksummed

    def load_overload(self, signature: Any, context: Any) -> Any:
        with suppress(Exception):  # a damaged pickle can raise anything
            return super().load_overload(signature, context)
        with suppress(OSError):
            self.flush()  # saving reads the index first, so it needs a sound one
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        with suppress(Exception):
            super().save_overload(signature, result)


class _Compact(JITCodeLibrary):  # type: ignore[misc]
    """Code whose loops are not unrolled. Most run only a few times at a node."""

    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            if not function.is_declaration:
                function.attributes.add("optsize")
        super().add_ir_module(module)


class _Part(JITCodeLibrary):  # type: ignore[misc]
    """Code that only its outermost caller optimises and turns into machine code."""

    codegen = SimpleNamespace(set_env=lambda name, environment: None)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._final_module.data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True
