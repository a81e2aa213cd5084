"""Legal hands in the layouts that borrow from PokerStars': GGPoker's, and a club app's."""

TIE = """\
Poker Hand #HD501: Hold'em No Limit ($0.25/$0.5) - 2024/03/01 20:00:00
Table 'Teal4' 6-max Seat #1 is the button
Seat 1: Hero ($10 in chips)
Seat 2: aa11 ($1,050.5 in chips)
Hero: posts small blind $0.25
aa11: posts big blind $0.5
*** HOLE CARDS ***
Dealt to Hero [Ah Kd]
Dealt to aa11
Hero: raises $9.5 to $10 and is all-in
aa11: calls $9.5
Hero: shows [Ah Kd]
aa11: shows [As Kc]
*** FLOP *** [Ad 7c 2s]
*** TURN *** [Ad 7c 2s] [9h]
*** RIVER *** [Ad 7c 2s 9h] [3d]
Hero: shows [Ah Kd] (Pair of Aces)
*** SHOWDOWN ***
aa11 collected $9.25 from pot
Hero collected $9.25 from pot
*** SUMMARY ***
Total pot $20 | Rake $1 | Jackpot $0.5 | Bingo $0 | Fortune $0 | Tax $0
Board [Ad 7c 2s 9h 3d]
Seat 2: aa11 (big blind) showed [As Kc] and won ($9.25) with Pair of Aces
Seat 1: Hero (button) showed [Ah Kd] and won ($9.25) with a pair of Aces
"""

RUN_TWICE = """\
Poker Hand #RC77: PLO  ($1/$2) - 2024/03/01 21:00:00
Table 'RushAndCash5' 6-max Seat #1 is the button
Seat 1: cc33 ($200 in chips)
Seat 2: Hero ($28 in chips)
Seat 3: bb22 ($300 in chips)
Cash Drop to Pot : total $20
Hero: posts small blind $1
bb22: posts big blind $2
*** HOLE CARDS ***
Dealt to cc33
Dealt to Hero [Kh Kd 8c 4s]
Dealt to bb22
cc33: folds
Hero: raises $24 to $26
bb22: calls $24
*** FLOP *** [Ks Qd 3c]
Hero: bets $2 and is all-in
bb22: calls $2
Hero: shows [Kh Kd 8c 4s] (Three Kings)
bb22: shows [Jh Tc Qs 3d] (Pair of Queens and Pair of Treys)
*** FIRST TURN *** [Ks Qd 3c] [7h]
*** FIRST RIVER *** [Ks Qd 3c 7h] [7d]
*** SECOND TURN *** [Ks Qd 3c] [As]
*** SECOND RIVER *** [Ks Qd 3c As] [2h]
*** FIRST SHOWDOWN ***
Hero collected $36 from pot
*** SECOND SHOWDOWN ***
bb22 collected $36 from pot
*** SUMMARY ***
Total pot $76 | Rake $2 | Jackpot $2 | Bingo $0
Hand was run two times
FIRST Board [Ks Qd 3c 7h 7d]
SECOND Board [As 2h]
Seat 1: cc33 (button) folded before Flop (didn't bet)
Seat 2: Hero (small blind) showed [Kh Kd 8c 4s] and won ($36) with Kings Full over Sevens, and lost with Pair of Kings
Seat 3: bb22 (big blind) showed [Jh Tc Qs 3d] and lost with Pair of Queens and Pair of Sevens, and won ($36)
"""

LEVEL_TWO = """\
Poker Hand #TM900: Tournament #41, M-2: $5 Omaha Lovers' Night Hold'em No Limit - Level2(50/100) - 2024/03/02 19:00:00
Table '3' 8-max Seat #1 is the button
Seat 1: Hero (1,500 in chips)
Seat 2: aa11 (12,500 in chips)
Hero: posts small blind 50
aa11: posts big blind 100
*** HOLE CARDS ***
Hero: raises 1,100 to 1,200
aa11: folds
Uncalled bet (1,100) returned to Hero
*** SHOWDOWN ***
Hero collected 200 from pot
*** SUMMARY ***
Total pot 200
Seat 1: Hero (button) won (200)
Seat 2: aa11 (big blind) folded before Flop
"""

APP = """\
OakPoker Hand #88: Hold'em No Limit ($1/$2) - 2024/03/03 18:00:00 UTC
Table 'Den'(1234) 6-max (Real Money) Seat #1 is the button
Seat 1: Ana ($100 in chips)
Seat 2: Ben ($100 in chips)
Ana: posts small blind $1
Ben: posts big blind $2
*** HOLE CARDS ***
Ana: raises $4 to $6
Ben: folds
Uncalled bet ($4) returned to Ana
Ana collected $4 from pot
*** SUMMARY ***
Total pot $4 | Rake $0
Seat 1: Ana (button) collected ($4)
Seat 2: Ben (big blind) folded before Flop
"""
