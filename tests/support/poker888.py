"""Hands as 888poker writes them: two at a cash table, and a whole tournament in two."""


def _title(number, stakes, place, button, **stacks):
    seats = "".join(f"Seat {seat}: {name} ( {stack} )\n" for seat, (name, stack) in enumerate(stacks.items(), 1))
    return f"""#Game No : {number}
***** 888poker Hand History for Game {number} *****
{stakes} Blinds No Limit Holdem - *** 06 03 2026 20:0{number % 10}:00
{place} (Real Money)
Seat {button} is the button
Total number of players : {len(stacks)}
{seats}"""


CASH = f"""{_title(701, "$0.50/$1", "Table Elm 6 Max", 1, Ana="$100", Ben="$100", Cy="$1,000.50")}\
Ben posts small blind [$0.50]
Cy posts big blind [$1]
** Dealing down cards **
Dealt to Ana [ As, Td ]
Ana raises [$3]
Ben folds
Cy calls [$2]
** Dealing flop ** [ Ah, 7c, 2d ]
Cy bets [$4]
Ana raises [$10]
Cy calls [$6]
** Dealing turn ** [ 9s ]
Cy checks
Ana checks
** Dealing river ** [ 3c ]
Cy checks
Ana checks
** Summary **
Cy shows [ Kh, 7d ]
Ana shows [ As, Td ]
Ana collected [ $25.18 ]

"""
WALK = f"""{_title(702, "$0.50/$1", "Table Elm 6 Max", 2, Ana="$112.18", Ben="$99.50", Cy="$987.50")}\
Cy posts small blind [$0.50]
Ana posts big blind [$1]
** Dealing down cards **
Ben folds
Cy folds
** Summary **
Ana did not show his hand
Ana collected [ $1.50 ]

"""
_TABLE = "Tournament #55 $10 + $1 - Table #1"
ALL_IN = f"""{_title(801, "$10/$20", _TABLE, 1, Ana="$1,500", Ben="$1,500", Cy="$1,500")}\
Ben posts small blind [$10]
Cy posts big blind [$20]
** Dealing down cards **
Ana raises [$1,500]
Ben calls [$1,490]
Cy folds
** Dealing flop ** [ Ah, 7c, 2d ]
** Dealing turn ** [ 9s ]
** Dealing river ** [ 3c ]
** Summary **
Ana shows [ As, Td ]
Ben shows [ Kh, Kd ]
Ana collected [ $3,020 ]

"""
LAST_HAND = f"""{_title(802, "$10/$20", _TABLE, 3, Ana="$3,020", Ben="", Cy="$1,480")}\
Cy posts small blind [$10]
Ana posts big blind [$20]
** Dealing down cards **
Cy calls [$10]
Ana raises [$3,000]
Cy calls [$1,460]
** Dealing flop ** [ Qh, 7c, 2d ]
** Dealing turn ** [ 9s ]
** Dealing river ** [ 3c ]
** Summary **
Ana shows [ Qs, Td ]
Cy shows [ Jh, Jd ]
Ana collected [ $2,960 ]

""".replace("Seat 2: Ben (  )\n", "").replace("players : 3", "players : 2")
TIE = CASH.replace("Kh, 7d", "Ad, Th").replace("$25.18 ]", "$12.59 ]\nCy collected [ $12.59 ]")
