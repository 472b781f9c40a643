"""Launches, confines, measures and kills the processes that run untrusted code.

Outside: `Launcher.launch` gives a `Child`, and `Watch` holds it to its limits. Inside: the child
calls `enter` with its ticket. A `Backend` is one way to confine, chosen and proved by `probe`.
"""
