"""Sets up a process of ours for speed."""

import gc
import sys
from importlib.abc import MetaPathFinder


class _Refuser(MetaPathFinder):
    def find_spec(self, fullname: str, path: object = None, target: object = None) -> None:
        if fullname in ("pandas", "numpy"):
            raise ModuleNotFoundError(f"{fullname} is kept out of this process", name=fullname)


def keep_pandas_out() -> None:
    """PyArrow and DuckDB import pandas and NumPy if they can, which takes longer than a night's audit."""
    if not any(isinstance(finder, _Refuser) for finder in sys.meta_path):
        sys.meta_path.insert(0, _Refuser())


def collect_seldom() -> None:
    """An audit makes millions of small objects, and almost no cycles."""
    gc.set_threshold(1_000_000)
