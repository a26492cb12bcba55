"""A figure's recipe: all that is needed to make it again, and the digests of the data that it shows."""

from sim.digests import digest
from sim.games.base import Values

KEYS = {"png": "Description", "svg": "Description", "pdf": "Subject"}  # the metadata that holds it
KIND = "cardodds figure"
ID_DIGITS = 12


def figure_recipe(product: Values, name: str, data: dict[str, str]) -> Values:
    """From the recipe of all the scenario's figures. It is the same in every format."""
    shared = {key: product[key] for key in ("scenarios", "code", "versions")}
    return {"format": product["format"], "kind": KIND, "figure": name} | shared | {"data": data}


def recipe_id(recipe: Values) -> str:
    return digest(recipe)[:ID_DIGITS]
