"""The record that describes a lab."""

import inspect
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal, TypeAlias, TypedDict

Settings: TypeAlias = dict[str, Any]


class Linked(TypedDict):
    key: str
    bind: Literal["query-params"]
    persist_state: Literal["session"]


@dataclass(frozen=True)
class Keys:
    """Names a lab's widgets. `st.slider(..., **key("n"))` keeps the value in the URL and in the session."""

    prefix: str

    def __call__(self, name: str) -> Linked:
        return {"key": self.of(name), "bind": "query-params", "persist_state": "session"}

    def of(self, name: str) -> str:
        """The bare key, for a widget whose value must stay out of the URL."""
        return f"{self.prefix}.{name}"


@dataclass(frozen=True, kw_only=True)
class Lab:
    """A question, the controls that pose it, a pure `run` that answers it and a `show` that draws the answer.

    `run`, `show` (after the result) and `seconds` each receive the settings that they name as parameters.
    `run` may also name `rng` and `progress`, and `show` may name `key` and `python` (the script's maker).
    """

    position: int
    """Teaching order on the page."""
    title: str
    """The tab. Labs with one title share a tab and their settings, and differ by `part`."""
    part: str = ""
    question: str
    topics: tuple[str, ...]
    """What a search should find it by."""
    controls: Callable[[Keys], Settings]
    run: Callable[..., Any]
    """Returns a NamedTuple. Its frames are the lab's downloads, and its source is the lab's Python."""
    show: Callable[..., None]
    mathematics: str
    things_to_try: tuple[str, ...]
    presets: Mapping[str, Settings] = field(default_factory=dict)
    """Instructive cases, each as values for the controls, by the names given to `key`."""
    seconds: Callable[..., float] = lambda: 0.0
    """Roughly how long `run` takes on one core. Slow runs wait behind a Run button."""

    @property
    def key(self) -> Keys:
        return Keys(slug(self.title))

    @property
    def name(self) -> str:
        return f"{self.title}: {self.part}" if self.part else self.title

    @property
    def query(self) -> dict[str, str]:
        """The query parameters that open this lab on its page."""
        return {"lab": self.title} | ({self.key.of("part"): self.part} if self.part else {})


def slug(title: str) -> str:
    return re.sub(r"\W+", "-", title.lower()).strip("-")


@cache
def parameters_of(function: Callable[..., Any]) -> tuple[str, ...]:
    return tuple(inspect.signature(function).parameters)


def named_by(function: Callable[..., Any], settings: Settings) -> Settings:
    """The settings that `function` names as parameters."""
    return {name: settings[name] for name in parameters_of(function) if name in settings}
