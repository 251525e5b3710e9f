"""Which USB encoder a taught button belongs to. A board never takes on another's meanings.

Boards of one model differ only in their socket, so `Memory.encoder` names a control
`model@socket/part`. A board that has always been the only one of its model is also `model/1/part`,
and by that name it is recognised in any socket. Older data has numbers alone, given in the order of
the sockets.
"""

from pi_app.core.events import EncoderEdge


def name_to_find(edge: EncoderEdge) -> str:
    if not edge.socket:
        return edge.control
    model, _, part = edge.control.split("/")
    return f"{model}@{edge.socket}/{part}"


def name_to_teach(edge: EncoderEdge) -> str:
    if len(edge.sockets) != 1:
        return name_to_find(edge)
    model, _, part = edge.control.split("/")
    return f"{model}/1/{part}"


def is_taught(known: dict[str, str], edge: EncoderEdge) -> bool:
    """Whether any control of the edge's board has a meaning."""
    board = name_to_find(edge).rpartition("/")[0]
    return any(name.rpartition("/")[0] == board for name in known)


def tied_to_sockets(known: dict[str, str], edge: EncoderEdge) -> dict[str, str]:
    """`known`, with the numbered boards of the edge's model at the sockets where they are now."""
    model, sockets = edge.control.partition("/")[0], edge.sockets
    numbered = {name: known[name] for name in known if name.startswith(f"{model}/")}
    tied = {name: known[name] for name in known if name.startswith(f"{model}@")}
    if not numbered or not sockets:
        return known
    others = {name: known[name] for name in known.keys() - numbered.keys() - tied.keys()}
    if tied and len(sockets) > 1:
        return others | tied
    places = {str(number): socket for number, socket in enumerate(sockets, 1)}
    tied = {}
    for name, button in numbered.items():
        number, _, part = name.removeprefix(f"{model}/").partition("/")
        if number not in places:
            # A board is missing and nothing says which, so none is tied to a socket.
            return known
        tied[f"{model}@{places[number]}/{part}"] = button
    return others | tied | (numbered if len(sockets) == 1 else {})
