from playwright.sync_api import expect
from support.browser import demo, follow


def test_the_charts_of_stacks_and_of_ranks_draw_a_line_for_each_player(app):
    def assert_drawn():
        chart = page.get_by_test_id("stVegaLiteChart").first
        expect(chart.locator(".mark-line path").nth(2)).to_be_attached()
        assert chart.locator(".mark-line path").count() == chart.locator(".role-legend-label").count()

    page = app.load(demo).open(step="verdict")
    assert_drawn()
    follow(page, "league")
    assert_drawn()
