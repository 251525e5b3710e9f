"""The page under all others: the game on the table, or home when there is none."""

from pi_app.core.pages.home import Home
from pi_app.core.pages.page import Page, Pages
from pi_app.core.pages.play import GamePage


def front_page(pages: Pages) -> Page:
    return GamePage(pages, pages.table.match) if pages.table.match else Home(pages)
