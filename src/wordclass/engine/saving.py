"""An engine as one model file: its models, the router between them, and its dictionary."""

from __future__ import annotations

import os
from collections.abc import Mapping

from wordclass._native.light_typing import Any
from wordclass.dictionary.index import Dictionary
from wordclass.engine.engine import Engine
from wordclass.engine.routing import Router
from wordclass.errors import ModelError, UsageError
from wordclass.model import Model
from wordclass.modelfile import read_model, write_model
from wordclass.section import Section

__all__ = ["load_engine", "save_engine"]

# Their labels, with those of a dictionary for each, share 16 bits.
_MOST_MODELS = 4


def save_engine(engine: Engine, path: str) -> None:
    if engine.compat is not None:
        raise UsageError(
            "a model file holds no code, so it cannot keep another tool's conventions; "
            "pickle this tagger instead"
        )
    if len(engine.models) == 1:
        header, sections = engine.model(0).contents()
    else:
        header, sections = {"models": [], "router": sorted(engine.router.scripts.items())}, {}
        for place, model in enumerate(engine.models):
            own_header, parts = model.contents()
            header["models"].append([model.name, own_header])
            sections |= {f"{place}.{name}": part for name, part in parts.items()}
    if engine.dictionary is not None:
        sections["dictionary"] = engine.dictionary.section
    write_model(path, header, sections)


def load_engine(path: str) -> Engine:
    """A lone model goes by the name of its file."""
    header, sections = read_model(path, verify=True)
    try:
        dictionary = Dictionary(sections["dictionary"]) if "dictionary" in sections else None
        if "models" in header:
            return Engine(*_models_and_router(header, sections), dictionary)
        name = os.path.splitext(os.path.basename(path))[0]  # noqa: PTH119, PTH122
        return Engine([Model.from_contents(header, sections, name)], None, dictionary)
    except ModelError as error:
        raise ModelError(f"{path} is not a usable model: {error}") from None


def _models_and_router(
    header: Mapping[str, Any], sections: Mapping[str, Section]
) -> tuple[list[Model], Router]:
    try:
        headers, scripts = (
            [(str(name), own) for name, own in header["models"]],
            dict(header["router"]),
        )
    except (KeyError, TypeError, ValueError):
        raise ModelError("its list of models is damaged") from None
    if not 2 <= len(headers) <= _MOST_MODELS or not all(
        type(script) is type(place) is int and 0 <= script < 256 and 0 <= place < len(headers)
        for script, place in scripts.items()
    ):
        raise ModelError("its list of models is damaged")
    models = []
    for place, (name, own_header) in enumerate(headers):
        own = {key[2:]: section for key, section in sections.items() if key[:2] == f"{place}."}
        models.append(Model.from_contents(own_header, own, name))
    return models, Router(scripts)
