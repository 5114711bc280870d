"""The Monte Carlo page."""

from dashboard.shell.page import show_page

show_page("monte_carlo")
