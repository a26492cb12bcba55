"""A group of config keys, as a typed model."""

from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict

Values = dict[str, Any]


class Keys(BaseModel):
    """A group of config keys. Each field's docstring is its entry in the key reference."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True, defer_build=True)

    # Recipes and digests hold these keys even at their defaults. Never add to a released list: any other
    # key is written only when it is set, which is what lets a new key leave stored identities alone.
    ALWAYS_WRITTEN: ClassVar[tuple[str, ...]] = ()
    POINTERS: ClassVar[dict[str, str]] = {}  # words that people take for keys, and what to write instead

    def values(self, *without: str) -> Values:
        """The keys and their values, as a config would give them."""
        unset = {
            key
            for key, field in type(self).model_fields.items()
            if key not in self.ALWAYS_WRITTEN and getattr(self, key) == field.default
        }
        return self.model_dump(mode="json", exclude_none=True, exclude=unset.union(without))

    def value(self, key: str) -> Any:
        """One key's value as a config would give it, set or not."""
        return self.model_dump(mode="json", include={key})[key]
