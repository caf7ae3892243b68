"""What the registries of other libraries call our games."""

from ._native import GAMES, new

IDS = {
    f"piecepack/{name.title().replace('-', '')}-v{new(name, 0).encoding.version}": name
    for name in GAMES
}
"""Each game's name, under an id such as `piecepack/ChoosySushi-v1`. The number is the encoding's version."""
