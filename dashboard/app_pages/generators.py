"""The Generators & Benford page."""

from dashboard.shell.page import show_page

show_page("generators")
