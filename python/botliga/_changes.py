"""An environment's options as attributes, so that setting one takes effect or raises."""

from __future__ import annotations

from typing import Any, Generic, TypeVar

from ._options import Opponent, Options, Player

T = TypeVar("T")


class Changeable(Generic[T]):
    def __init__(self, default: T) -> None:
        self._default = default

    def __set_name__(self, _owner: type, name: str) -> None:
        self._name = name

    def __get__(self, env: HasOptions | None, _owner: type) -> T:
        value: T | None = None if env is None else env._option(self._name)
        return self._default if value is None else value

    def __set__(self, env: HasOptions, value: T) -> None:
        env._change_option(self._name, value)


class HasOptions:
    opponent: Changeable[Opponent | None] = Changeable(None)
    teammate: Changeable[Player | None] = Changeable(None)
    scenario = Changeable[Any](None)
    open_play = Changeable(0.0)
    setting_ranges = Changeable[Any](None)
    shaping = Changeable(0.0)
    repeat = Changeable(1)
    max_steps: Changeable[int | None] = Changeable(None)
    end_on_goal = Changeable(False)

    def __setattr__(self, name: str, value: object) -> None:
        is_fixed = name in Options.__annotations__ and name not in CHANGEABLE
        is_set = name in ("game", "variant", "seats", "num_envs") and name in vars(self)
        # A user's subclass may have an attribute of its own with such a name.
        if (is_fixed or is_set) and type(self).__module__.startswith("botliga."):
            raise AttributeError(f"{name} cannot be changed; make a new environment for it")
        super().__setattr__(name, value)

    def _option(self, name: str) -> Any:
        raise NotImplementedError

    def _change_option(self, name: str, value: object) -> None:
        raise NotImplementedError


CHANGEABLE = tuple(name for name, it in vars(HasOptions).items() if isinstance(it, Changeable))


class WrapsOptions(HasOptions):
    """For an interface round another environment, whose options it shows."""

    _match: HasOptions

    def _option(self, name: str) -> Any:
        return self._match._option(name)

    def _change_option(self, name: str, value: object) -> None:
        self._match._change_option(name, value)
