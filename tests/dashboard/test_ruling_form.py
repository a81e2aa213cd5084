from streamlit.testing.v1 import AppTest
from support.cli import as_json, floorcall, write
from support.hands import deal


def form():
    from auditor.league.opening import open_league
    from auditor.views.ruling_options import ruling_options
    from auditor.views.rulings import hand_rulings
    from dashboard.forms.ruling import make_ruling

    with open_league() as league:
        row = league.find_hand("1")
        result = league.result(row["game"])
        options, rulings = ruling_options(league, row, result), hand_rulings(league, row)
    make_ruling(row["hand"], result, options, rulings, "form")


def test_the_form_closes_the_chosen_dispute_and_pays_a_debt_once(here):
    hand = deal(Ana=5000, Ben=5000, tournament=None, button="Ana").call("Ana").check("Ben").check_down("Qd 8c 4s 3h Jd")
    floorcall("audit", write("log.txt", hand.show("Ana", "7c 2d").show("Ben", "Qs Qh").win("Ana").text))
    for note in ("A slow roll", "The pot"):
        floorcall("dispute", 1, "--note", note)
    page = AppTest.from_function(form, default_timeout=60).run()

    def uphold(dispute):
        next(box for box in page.selectbox if box.label == "The dispute that it answers").set_value(dispute)
        page.text_area[0].set_value("Queens")
        page.button[0].click().run()
        assert not page.exception

    uphold(dispute=2)
    uphold(dispute=0)
    assert "counts only once" in page.error[0].value
    listed = [(each["note"], each["open"], each["chips"]) for each in as_json("rulings")["rulings"]]
    assert listed == [("A slow roll", True, 0), ("The pot", False, 0), ("Queens", False, 200)]
