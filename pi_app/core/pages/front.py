"""The page under all others: the game on the table, or home when there is none."""

from pi_app.core.pages.home import Home
from pi_app.core.pages.page import Page, Pages
from pi_app.core.pages.play import GamePage


def front_page(pages: Pages) -> Page:
    match = pages.evening.current.match
    return GamePage(pages, match) if match else Home(pages)
