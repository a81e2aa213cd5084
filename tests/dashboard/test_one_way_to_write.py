"""No page changes anything but through an `Act`. What writes is found from the code, so a new action is covered too."""

import ast
import inspect
import pkgutil
import sys
from functools import cache
from importlib import import_module
from types import SimpleNamespace

import streamlit

import dashboard
from auditor.atomic import atomic_write
from auditor.league.journal import append_entry
from auditor.league.opening import change_league, open_league
from auditor.league.season.paying import mark_paid
from auditor.service import sign_ins
from auditor.stats.equity_cache import cached_weights
from auditor.store.database import reading, writing

WRITE = (append_entry, atomic_write, change_league, writing)
READ = (open_league, reading, cached_weights)  # which may bring an older database or a cache up to date
SIGNING_IN = (sign_ins.begin, sign_ins.end)  # which decide who may act, and change nothing in the league
FUNCTIONS = (ast.FunctionDef, ast.Lambda)


def named(node, module):
    """What a name, or a name in an imported module, stands for."""
    if isinstance(node, ast.Name):
        return getattr(module, node.id, None)
    if isinstance(node, ast.Attribute) and inspect.ismodule(holder := named(node.value, module)):
        return vars(holder).get(node.attr)
    return None


def own_nodes(function):
    """Without those of the functions inside it, which run at another time."""
    for node in ast.iter_child_nodes(function):
        if not isinstance(node, FUNCTIONS):
            yield node
            yield from own_nodes(node)


@cache
def called_by(function):
    module = sys.modules[function.__module__]
    calls = [node for node in own_nodes(ast.parse(inspect.getsource(function)).body[0]) if isinstance(node, ast.Call)]
    return [named(call.func, module) for call in calls]


def writes(function, seen):
    if not inspect.isfunction(function) or function in seen or function in READ or function in SIGNING_IN:
        return False
    seen.add(function)
    is_ours = function.__module__.startswith(("auditor.", "dashboard.")) and function.__qualname__.isidentifier()
    if not is_ours or function.__module__.startswith("dashboard.writing"):
        return False
    return function in WRITE or any(writes(each, seen) for each in called_by(function))


def writes_while_drawing(source, module):
    for function in (node for node in ast.walk(ast.parse(source)) if isinstance(node, FUNCTIONS)):
        nodes = list(own_nodes(function))
        if any(named(node, module) is streamlit for node in nodes):
            run = [node.func for node in nodes if isinstance(node, ast.Call)]
            callbacks = [node for node in nodes if isinstance(node, ast.keyword) and str(node.arg).startswith("on_")]
            run += [part for callback in callbacks for part in ast.walk(callback)]
            yield from (ast.unparse(node) for node in run if writes(named(node, module), set()))


def test_the_guard_tells_a_write_from_an_act():
    module = SimpleNamespace(st=streamlit, mark_paid=mark_paid)

    def found(body):
        return list(writes_while_drawing(f"def show():\n    {body}", module))

    assert found("if st.button('Pay'): mark_paid(league)") == ["mark_paid"]
    assert found("st.button('Pay', on_click=lambda: mark_paid(league))") == ["mark_paid"]
    assert found("st.title('Money'); button('Pay', Act(lambda league: mark_paid(league)))") == []


def test_no_page_writes_while_it_draws():
    names = [each.name for each in pkgutil.walk_packages(dashboard.__path__, "dashboard.")]
    pages = [import_module(name) for name in names if not name.startswith(("dashboard.app", "dashboard.writing"))]
    assert len(pages) > 20
    found = [(page.__name__, call) for page in pages for call in writes_while_drawing(inspect.getsource(page), page)]
    assert found == []
