"""PokerKit and our engine play the same random hands, and must agree on every turn and on the payouts.

Where PokerKit departs from the rules, its answer is corrected under a name in `Departure`, and ours must equal the
corrected answer. Play goes on with a move that both accept. This prints how often each arose:

    python -m tools.compare_engine [GAME...] [--hands 10000] [--first 0]
"""
