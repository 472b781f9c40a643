"""Takes a failing helper's place in a student's process, and passes each call to the lender."""

import inspect
import io
import pickle
from multiprocessing.connection import Connection
from typing import Any

from regcourse.run.inside.portable import Handle, encode


class _Unpickler(pickle.Unpickler):
    lender: Connection

    def persistent_load(self, number: int) -> "Remote":
        return Remote(self.lender, Handle(number))


def _ask(lender: Connection, request: bytes) -> Any:
    lender.send_bytes(request)
    reader = _Unpickler(io.BytesIO(lender.recv_bytes()))
    reader.lender = lender
    error, result = reader.load()
    if error:
        raise error(result)
    return result


class Remote:
    """An object of the model solution's, such as a fitted model. It stays with the lender."""

    def __init__(self, lender: Connection, handle: Handle) -> None:
        vars(self).update(_lender=lender, _handle=handle)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return _ask(self._lender, encode(("get", self, name)))

    def __setattr__(self, name: str, value: Any) -> None:
        _ask(self._lender, encode(("set", self, name, value)))

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return _ask(self._lender, encode(("call", self, args, kwargs)))


class StandIn:
    def __init__(self, lender: Connection, name: str) -> None:
        self.lender, self.__name__ = lender, name
        self.parameters: list[str] = _ask(lender, encode(("parameters", name)))
        self.own: Any = None  # the student's, for a call that the model solution cannot take
        self.fell_back = False

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        try:
            if kwargs or len(args) > len(self.parameters):
                request = encode(("helper", self.__name__, (), self._by_name(args, kwargs)))
            else:
                request = encode(("helper", self.__name__, args, {}))
        except TypeError:
            if not callable(self.own):
                raise
            self.fell_back = True
            return self.own(*args, **kwargs)
        return _ask(self.lender, request)

    def _by_name(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any]:
        """The student may have renamed the parameters, and added some with defaults."""
        if len(args) <= len(self.parameters) and kwargs.keys() <= {*self.parameters[len(args) :]}:
            return dict(zip(self.parameters, args, strict=False)) | kwargs
        signature = inspect.signature(self.own)
        given = signature.bind(*args, **kwargs).arguments
        own = list(signature.parameters.values())
        for added in own[len(self.parameters) :]:
            value = given.get(added.name, added.default)
            if not isinstance(value, int | float | str | None) or value != added.default:
                raise TypeError(f"{self.__name__} has no parameter {added.name}")
        pairs = zip(self.parameters, own, strict=False)
        return {name: given[theirs.name] for name, theirs in pairs if theirs.name in given}

    def take_place(self, namespace: dict[str, Any]) -> None:
        if namespace.get(self.__name__) is not self:
            self.own, namespace[self.__name__] = namespace.get(self.__name__), self
