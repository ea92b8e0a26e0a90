"""Encodes text for saving. Lone surrogates, such as half an emoji, are replaced."""

import json

from pydantic import BaseModel


def to_json(model: BaseModel, indent: int | None = None) -> str:
    try:
        return model.model_dump_json(indent=indent)
    except ValueError:
        fields = model.model_dump(mode="json")
        return encodable(json.dumps(fields, ensure_ascii=False, indent=indent))


def encodable(text: str) -> str:
    return text.encode(errors="replace").decode()
