"""Both games for research tools. Import the module that you need; each needs an extra.

- `cardcomic.adapters.encoding`: views and actions as numbers.
- `cardcomic.adapters.gymnasium`: one seat, with bots in the others.
- `cardcomic.adapters.pettingzoo`: AEC environments.
- `cardcomic.adapters.openspiel`: registers the games with OpenSpiel.
"""
