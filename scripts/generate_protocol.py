"""Write the extension's types for the protocol, from the host's handlers.

uv run scripts/generate_protocol.py           # after changing a request or a reply
uv run scripts/generate_protocol.py --check   # fails if that is still to do
"""

import json
import sys
from pathlib import Path
from typing import get_args, get_origin, get_type_hints

from msgspec import inspect

from pageglean_host.messaging.handlers import HANDLER_MODULES, handler_of
from pageglean_host.system.errors import Code

TARGET = Path(__file__).parents[1] / "extension" / "protocol.d.ts"
HEADER = "// Made by scripts/generate_protocol.py from the host's handlers. Do not edit.\n"
PLAIN = {
    inspect.AnyType: "unknown",
    inspect.BoolType: "boolean",
    inspect.BytesType: "string",  # Base64.
    inspect.FloatType: "number",
    inspect.IntType: "number",
    inspect.NoneType: "null",
    inspect.StrType: "string",
}
Record = inspect.StructType | inspect.DataclassType | inspect.TypedDictType


class Translation:
    """A reply's objects are named after their classes. A request's are written out in place."""

    def __init__(self) -> None:
        self.classes: dict[str, object] = {}
        self.definitions: dict[str, str] = {}

    def of(self, kind: inspect.Type, is_reply: bool) -> str:
        def inner(other: inspect.Type) -> str:
            return self.of(other, is_reply)

        match kind:
            case inspect.Metadata():
                return inner(kind.type)
            case inspect.CustomType() if kind.cls is object:
                return "unknown"
            case inspect.LiteralType():
                return " | ".join(map(json.dumps, kind.values))
            case inspect.UnionType():
                return " | ".join(map(inner, kind.types))
            case inspect.CollectionType():
                return f"Array<{inner(kind.item_type)}>"
            case inspect.TupleType():
                return f"[{', '.join(map(inner, kind.item_types))}]"
            case inspect.DictType(key_type=inspect.LiteralType()):
                return f"Partial<Record<{inner(kind.key_type)}, {inner(kind.value_type)}>>"
            case inspect.DictType():
                return f"Record<string, {inner(kind.value_type)}>"
            case inspect.NamedTupleType() | inspect.StructType(array_like=True):
                return f"[{', '.join(self.members(kind, is_reply))}]"
            case _ if isinstance(kind, Record):
                if is_reply:
                    return self.named(kind)
                members = "; ".join(self.members(kind, is_reply))
                return f"{{ {members} }}" if members else "Record<string, never>"
        return PLAIN[type(kind)]

    def members(self, kind: Record | inspect.NamedTupleType, is_reply: bool) -> list[str]:
        config = getattr(kind.cls, "__struct_config__", None)
        omits = isinstance(kind, inspect.TypedDictType) or bool(config and config.omit_defaults)
        members = [
            f"{field.encode_name}{'' if field.required or (is_reply and not omits) else '?'}:"
            f" {self.of(field.type, is_reply)}"
            for field in kind.fields
        ]
        if isinstance(kind, inspect.StructType) and kind.tag_field:
            members.insert(0, f"{kind.tag_field}: {json.dumps(kind.tag)}")
        return members

    def named(self, kind: Record) -> str:
        name = (get_origin(kind.cls) or kind.cls).__name__
        if name not in self.classes:
            self.classes[name] = kind.cls
            lines = "".join(f"    {member};\n" for member in self.members(kind, is_reply=True))
            self.definitions[name] = f"  type {name} = {{\n{lines}  }};\n"
        elif self.classes[name] != kind.cls:
            sys.exit(f"{kind.cls} and {self.classes[name]} have one name. Rename one of them.")
        return name


def declarations() -> str:
    translation, requests = Translation(), []
    for name in sorted(HANDLER_MODULES):
        hints = get_type_hints(handler_of(name), include_extras=True)
        fields = translation.of(inspect.type_info(hints["request"]), is_reply=False)
        result = translation.of(inspect.type_info(hints["return"]), is_reply=True)
        requests.append(
            f"    {name}: {{\n      fields: {fields};\n      result: {result};\n    }};\n"
        )
    codes = " | ".join(map(json.dumps, get_args(Code)))
    return (
        f"{HEADER}\ndeclare namespace Protocol {{\n  type ErrorCode = {codes};\n"
        f"  type Requests = {{\n{''.join(requests)}  }};\n"
        f"{''.join(text for _, text in sorted(translation.definitions.items()))}}}\n"
    )


def main() -> None:
    text = declarations()
    if "--check" not in sys.argv:
        TARGET.write_text(text, encoding="utf-8", newline="\n")
    elif TARGET.read_text(encoding="utf-8") != text:
        sys.exit(f"{TARGET.name} is out of date. Run scripts/generate_protocol.py.")


if __name__ == "__main__":
    main()
