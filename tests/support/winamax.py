"""Invented hands in Winamax's words."""

# Di waits for the big blind, and Ben's last bet is not called.
CASH = """\
Winamax Poker - CashGame - HandId: #700001-1-1772827200 - Holdem no limit (0.50€/1€) - 2026/03/06 20:00:00 UTC
Table: 'Vendredi' 6-max (real money) Seat #1 is the button
Seat 1: Ana (100€)
Seat 2: Ben (100€)
Seat 3: Cy folds (100€)
Seat 4: Di (50€)
*** ANTE/BLINDS ***
Ben posts small blind 0.50€
Cy folds posts big blind 1€
Dealt to Ana [Kd Qd]
*** PRE-FLOP ***
Ana raises 2€ to 3€
Ben calls 2.50€
Cy folds folds
*** FLOP *** [2c 7h 9s]
Ben checks
Ana checks
*** TURN *** [2c 7h 9s][3d]
Ben bets 5€
Ana folds
Ben collected 11.65€ from pot
*** SUMMARY ***
Total pot 11.65€ | Rake 0.35€
Board: [2c 7h 9s 3d]
Seat 2: Ben (small blind) won 11.65€
"""

HIGH_LOW = """\
Winamax Poker - CashGame - HandId: #700002-1-1772827200 - Omaha Hi/Lo pot limit (1€/2€) - 2026/03/06 20:00:00 UTC
Table: 'Samedi' 6-max (real money) Seat #1 is the button
Seat 1: Ana (2€)
Seat 2: Ben (90€)
*** ANTE/BLINDS ***
Ana posts small blind 1€
Ben posts big blind 2€
*** PRE-FLOP ***
Ana calls 1€ and is all-in
*** FLOP *** [3c 4h 7s]
*** TURN *** [3c 4h 7s][7d]
*** RIVER *** [3c 4h 7s 7d][Kc]
*** SHOW DOWN ***
Ana shows [Ah 2h 7c Qs] (Trips of 7)
Ana shows [Ah 2h 7c Qs] (High card : 7)
Ben shows [9d 9h Ts Jc] (Two pairs : 9 and 7)
Ana collected 2€ from pot(HI)
Ana collected 2€ from pot(LO)
*** SUMMARY ***
Total pot 4€ | No rake
Board: [3c 4h 7s 7d Kc]
Seat 1: Ana (small blind) (button) showed [Ah 2h 7c Qs] and won 2€ with HI : Trips of 7
Seat 1: Ana (small blind) (button) showed [Ah 2h 7c Qs] and won 2€ with LO : High card : 7
Seat 2: Ben (big blind) showed [9d 9h Ts Jc] and lost with HI : Two pairs : 9 and 7
"""

_TOURNAMENT = 'Winamax Poker - Tournament "Coupe (mars)" buyIn: 4.50€ + 0.50€ level: 1 - HandId: #900001-'
FIRST = f"""\
{_TOURNAMENT}1-1772827200 - Holdem no limit (5/10/20) - 2026/03/06 20:00:00 UTC
Table: 'Coupe (mars)(4100)#0' 3-max (real money) Seat #1 is the button
Seat 1: Ana (500)
Seat 2: Ben (500)
Seat 3: Cy (500)
*** ANTE/BLINDS ***
Ana posts ante 5
Ben posts ante 5
Cy posts ante 5
Ben posts small blind 10
Cy posts big blind 20
*** PRE-FLOP ***
Ana raises 475 to 495 and is all-in
Ben folds
Cy calls 475 and is all-in
*** FLOP *** [2c 7h 9s]
*** TURN *** [2c 7h 9s][3d]
*** RIVER *** [2c 7h 9s 3d][3s]
*** SHOW DOWN ***
Ana shows [9c 9d] (Full of 9 and 3)
Cy shows [Ac Kd] (One pair : 3)
Ana collected 1015 from pot
*** SUMMARY ***
Total pot 1.02k | No rake
Board: [2c 7h 9s 3d 3s]
Seat 1: Ana (button) showed [9c 9d] and won 1015 with Full of 9 and 3
Seat 2: Ben (small blind) folded on the pre-flop
Seat 3: Cy (big blind) showed [Ac Kd] and lost with One pair : 3
"""

LAST = f"""\
{_TOURNAMENT}2-1772827260 - Holdem no limit (5/10/20) - 2026/03/06 20:01:00 UTC
Table: 'Coupe (mars)(4100)#0' 3-max (real money) Seat #2 is the button
Seat 1: Ana (1015)
Seat 2: Ben (485)
*** ANTE/BLINDS ***
Ana posts ante 5
Ben posts ante 5
Ben posts small blind 10
Ana posts big blind 20
*** PRE-FLOP ***
Ben calls 10
Ana raises 990 to 1010 and is all-in
Ben calls 460 and is all-in
*** FLOP *** [2c 7h 9s]
*** TURN *** [2c 7h 9s][3d]
*** RIVER *** [2c 7h 9s 3d][Js]
*** SHOW DOWN ***
Ana shows [Tc 8d] (Straight Jack high)
Ben shows [Ac Kd] (High card : Ace)
Ana collected 970 from main pot
Ana collected 530 from side pot 1
*** SUMMARY ***
Total pot 1500 | No rake
Board: [2c 7h 9s 3d Js]
Seat 1: Ana (big blind) showed [Tc 8d] and won 1500 with Straight Jack high
Seat 2: Ben (small blind) (button) showed [Ac Kd] and lost with High card : Ace
"""

SUMMARY = """\
Winamax Poker - Tournament summary : Coupe (mars)(4100)
Player : Ana
Buy-In : 4.50€ + 0.50€
Registered players : 3
Mode : sng
Prizepool : 13.50€
Tournament started 2026/03/06 20:00:00 UTC
You played 1min 30s
You finished in 1st place
You won 13.50€
"""
