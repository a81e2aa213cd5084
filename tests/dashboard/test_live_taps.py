"""Each kind of question about a hand, answered on a phone by taps alone."""

from playwright.sync_api import expect
from support.browser import assert_reads_well, settle
from support.seasons import live

# The taps from the list of questions on. docs/live.md gives their counts.
RAISE = "May they raise, and by how much?|100/200|Ana|Bets|600|Ben|All-in|900|Cy|Calls|May Ana raise?"
POTS = "Side pots, and who wins them|Ana|1,000|Ben|3|4|3,400|Cy|8,000"
CARDS = "Who wins?|Hold'em|2♣|7♦|9♥|J♠|3♠|A♠|A♥|K♠|K♥|Q♠|Q♥"
CHIP = "Was that a call or a raise?|100/200|Ana|Raises|600|Ben|Pushed one chip in silence|1,000"
TURN = "Someone acted out of turn|100/200|On the flop|Ana|Ben|That is all|Ben|Bets|600"
EXPOSED = "The dealer slipped|Exposed a card in the deal|6|Big blind|First|No"


class Phone:
    def __init__(self, page):
        self.page = page

    def tap(self, labels):
        """Every button must be in view."""
        for label in labels.split("|"):
            button = self.page.get_by_role("button", name=label, exact=True).first
            seen = self.page.get_by_test_id("stMain").inner_text()
            expect(button).to_be_in_viewport(ratio=1)
            button.click()
            self.page.wait_for_function(
                """seen => document.querySelector('[data-testid="stMain"]').innerText !== seen
                  && document.querySelector('[data-test-script-state="notRunning"]')""",
                arg=seen,
            )

    def sees(self, *texts):
        answer = self.page.locator(".live-answer")
        for text in texts:
            expect(answer).to_contain_text(text)
        settle(self.page)
        expect(answer).to_be_in_viewport(ratio=1)
        assert self.page.get_by_test_id("stMain").evaluate("main => main.scrollTop") == 0
        assert_reads_well(self.page)

    def ask(self, labels, *texts):
        self.tap("All questions")
        self.tap(labels)
        self.sees(*texts)


def test_each_question_about_a_hand_is_answered_by_taps(app):
    live("2025-03-07", "Ana Ben Cy Di")
    phone = Phone(app.open("live", phone=True))
    phone.tap(RAISE)
    phone.sees("No, Ana may only fold or call 900", "TDA 2024 rule 47")

    phone.ask(POTS, "Main pot, 3,000 (Ana, Ben, Cy)", "4,800 (Ben, Cy)", "Cy takes back 4,600")
    phone.tap(CARDS)
    phone.sees("Ana wins 3,000 and Ben wins 4,800.")
    phone.tap("↶ Take back|J♥")  # Cy's second card
    phone.sees("Ben wins 4,800 with a pair of kings")

    phone.ask(CHIP, "Ben's move counts as a call of 600.", "TDA 2024 rule 44")
    phone.ask(TURN, "Ben acted before Ana.", "Ana is to act")
    phone.tap("Ana|Checks")
    phone.sees("Ben's early action binds")
    phone.ask(EXPOSED, "It is a misdeal")
    phone.ask("The dealer slipped|Dealt the board too early|River|Cy", "does not stand")
    phone.ask("A player mishandled the cards|Touched the deck|Di", "any penalty is for the floor")
    phone.ask("The clock, or an absent player|Someone calls the clock|Ben", "Ben has 25 seconds")
    phone.ask("The clock, or an absent player|Away when the deal ended|Cy", "The hand is dead")
