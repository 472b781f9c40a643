"""Answers a stand-in's calls with the model solution. Only results leave this process."""

import builtins
import inspect
import io
import pickle
from collections.abc import Iterator, Sequence
from multiprocessing.connection import Connection
from types import MethodType
from typing import Any

import numpy as np

from regcourse.run.inside.portable import decode
from regcourse.run.steps import Helper

MOST_REQUEST_BYTES = 64 * 2**20


class _Pickler(pickle.Pickler):
    kept: list[Any]

    def persistent_id(self, value: Any) -> int | None:
        if isinstance(value, MethodType) or getattr(value, "__module__", "") == "__main__":
            self.kept.append(value)
            return len(self.kept) - 1
        return None


def _parameters(function: Any) -> list[str]:
    return list(inspect.signature(function).parameters) if callable(function) else []


class Lender:
    def __init__(self, namespace: dict[str, Any], helpers: Sequence[Helper]) -> None:
        self.namespace, self.helpers = namespace, {helper.name: helper for helper in helpers}
        self.parameters = {name: _parameters(namespace.get(name)) for name in self.helpers}
        self.kept: list[Any] = []

    def serve(self, borrower: Connection) -> None:
        while True:
            request = borrower.recv_bytes(MOST_REQUEST_BYTES)
            try:
                reply = self._pickled(None, self._answer(decode(request, self.kept)))
            except Exception as error:
                kind = next(k for k in type(error).__mro__ if hasattr(builtins, k.__name__))
                reply = self._pickled(kind, str(error))
            borrower.send_bytes(reply)

    def _pickled(self, error: type | None, result: Any) -> bytes:
        buffer = io.BytesIO()
        pickler = _Pickler(buffer)
        pickler.kept = self.kept
        pickler.dump((error, iter(list(result)) if isinstance(result, Iterator) else result))
        return buffer.getvalue()

    def _answer(self, request: Any) -> Any:
        match request:
            case ("parameters", name):
                return self.parameters[name]
            case ("helper", name, args, kwargs):
                given = dict(zip(self.parameters[name], args, strict=False)) | kwargs
                return self._call(self.helpers[name], given)
            case ("call", target, args, kwargs):
                return target(*args, **kwargs)
            case ("get", target, name) if self._is_open(target, name):
                return getattr(target, name)
            case ("set", target, name, value) if self._is_open(target, name):
                return setattr(target, name, value)
        raise AttributeError("a stand-in has no such attribute")

    def _is_open(self, target: Any, name: str) -> bool:
        return not name.startswith("_") and any(target is kept for kept in self.kept)

    def _call(self, helper: Helper, given: dict[str, Any]) -> Any:
        """As the student's own helper may, it takes lists for arrays, and many rows at once."""
        function, stacked = self.namespace[helper.name], {}
        for name, rank in zip(self.parameters[helper.name], helper.ranks, strict=False):
            if rank and name in given:
                given[name] = np.asarray(given[name])
                if helper.by_rows and given[name].ndim > rank:
                    stacked[name] = given[name].shape[-rank:]
        if not stacked:
            return function(**given)
        shape = np.broadcast_shapes(*(given[n].shape[: -len(own)] for n, own in stacked.items()))
        wide = {name: np.broadcast_to(given[name], shape + own) for name, own in stacked.items()}
        results = np.array(
            [function(**given | {n: wide[n][at] for n in wide}) for at in np.ndindex(shape)]
        )
        return results.reshape(shape + results.shape[1:])
