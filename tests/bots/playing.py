"""Seating bots at a table."""


def turns(state, bots):
    """Each view that a bot is handed, its move, and the state that follows."""
    while not state.is_over:
        view = state.view(state.to_move[0])
        move = bots[view.seat].choose(view)
        assert move in view.legal_actions()
        state = state.apply(move)
        yield view, move, state


def finish(state, bots):
    return list(turns(state, bots))[-1][2].result


def first_view(state, bots, wanted):
    return next(view for view, _, _ in turns(state, bots) if wanted(view))


def played_out(match, bot):
    for _, move, _ in turns(match.state, [bot] * len(match.state.names)):
        match = match.apply(move)
    return match
