import pytest

TABLES = [
    ("choosy-sushi", {}),
    ("choosy-sushi", {"players": 4, "variant": "hard"}),
    ("choosy-sushi", {"players": 3, "variant": "easy"}),
    ("under-the-cupboard", {}),
    ("under-the-cupboard", {"players": 5, "cash": 500}),
    ("choosy-sushi", {"repeat_repair": False, "delivery": "sure"}),
    (
        "under-the-cupboard",
        {"rounds": 6, "income": 100, "stacks": "even", "last_guest": "rests", "points.cash": 9},
    ),
]


@pytest.fixture(params=TABLES, ids=lambda table: "-".join([table[0], *map(str, table[1].values())]))
def table(request):
    """A game's name and its options."""
    return request.param
